package org.corehours.energy;

import java.time.YearMonth;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.corehours.ledger.Ledger;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/**
 * The energy of a period. Stored runs have the energy that today's rules give them. Hours from the history of an earlier
 * release have the energy that was recorded with them.
 */
public final class EnergyFigures {
    private final EnergyRules rules;

    private final List<EnergyRow> rows;
    private final Map<NetId, Energy> ofUsers = new HashMap<>();
    private final Map<Party, Energy> ofSponsors = new HashMap<>();
    private final SortedSet<YearMonth> unrecorded = new TreeSet<>();
    private final Set<YearMonth> lackingDays = new HashSet<>();
    private final Predicate<UsageKey> lacksGpuRecords;

    /** {@code recorded} gives the history's draws of a half month. It is asked only where the ledger needs them. */
    public EnergyFigures(EnergyRules rules, Ledger ledger, EnergyCollector read, EarlierEnergy recorded) {
        this.rules = rules;
        Set<String> clustersWithGpus = ledger.months().stream()
                .filter(use -> use.amounts().gpu() > 0)
                .map(use -> use.key().cluster())
                .collect(Collectors.toSet());
        this.lacksGpuRecords = key -> !clustersWithGpus.contains(key.cluster())
                && rules.expectsGpusFor(key, ledger.rules().clusters());
        Map<EnergyRow.Place, EnergyRow> merged = new HashMap<>();
        List<Period> halves = ledger.period().halfMonths();
        for (int index = 0; index < halves.size(); index++) {
            Period half = halves.get(index);
            YearMonth month = YearMonth.from(half.first());
            Collection<Ledger.Part> parts = ledger.partsOf(half).values();
            if (parts.stream().anyMatch(part -> !part.missing().isEmpty())) {
                lackingDays.add(month);
            }
            Map<UsageKey, List<RecordedEnergy>> earlier = byKey(
                    parts.stream().anyMatch(Ledger.Part::fromHistory) ? recorded.in(half) : List.of(),
                    ledger.rules().clusters());
            for (Ledger.Part part : parts) {
                for (HistoryRow row : withHours(part)) {
                    List<RecordedEnergy> own = part.fromHistory()
                            ? ifFor(row, earlier.getOrDefault(row.key(), List.of()))
                            : List.of(read.drawOf(row, index, rules.factors()));
                    EnergyRow line = take(month, row, own);
                    merged.merge(line.place(), line, EnergyRow::plus);
                }
            }
        }
        this.rows = merged.values().stream().sorted(EnergyRow.ORDER).toList();
        for (EnergyRow row : rows) {
            ofUsers.merge(row.netid(), row.energy(), Energy::plus);
            row.sponsor().ifPresent(sponsor -> ofSponsors.merge(sponsor, row.energy(), Energy::plus));
        }
    }

    private static List<HistoryRow> withHours(Ledger.Part part) {
        return part.rows().stream()
                .filter(row -> !row.amounts().isNothing())
                .sorted(HistoryRow.ORDER)
                .toList();
    }

    /** Groups draws by the key that they have today. Two clusters may have been given one name since. */
    private static Map<UsageKey, List<RecordedEnergy>> byKey(List<RecordedEnergy> draws, ClusterRules clusters) {
        return draws.stream().collect(Collectors.groupingBy(draw -> draw.key().in(clusters)));
    }

    /** Recorded draws are used only if they are for the very hours that the ledger has. */
    private static List<RecordedEnergy> ifFor(HistoryRow row, List<RecordedEnergy> draws) {
        boolean sameHours = draws.stream().mapToLong(RecordedEnergy::cpuSeconds).sum()
                        == row.amounts().cpu()
                && draws.stream().mapToLong(RecordedEnergy::gpuSeconds).sum()
                        == row.amounts().gpu();
        return sameHours ? draws : List.of();
    }

    private EnergyRow take(YearMonth month, HistoryRow row, List<RecordedEnergy> own) {
        if (own.isEmpty()) {
            unrecorded.add(month);
        }
        UsageKey key = row.key();
        Energy energy =
                own.stream().map(RecordedEnergy::energy).reduce(Energy::plus).orElse(Energy.UNKNOWN);
        return new EnergyRow(
                month,
                key.cluster(),
                key.partition(),
                row.sponsor(),
                key.netid(),
                lacksGpuRecords.test(key) ? energy.onClusterWithoutGpus(key.cluster()) : energy);
    }

    public EnergyRules rules() {
        return rules;
    }

    List<EnergyRow> rows() {
        return rows;
    }

    public Energy total() {
        return sum(any -> true);
    }

    public Energy in(YearMonth month) {
        return sum(month::equals);
    }

    public Energy ofUser(NetId netid) {
        return ofUsers.getOrDefault(netid, Energy.NONE);
    }

    public Energy ofSponsor(Party sponsor) {
        return ofSponsors.getOrDefault(sponsor, Energy.NONE);
    }

    private Energy sum(Predicate<YearMonth> months) {
        return rows.stream()
                .filter(row -> months.test(row.month()))
                .map(EnergyRow::energy)
                .reduce(lackingDays.stream().anyMatch(months) ? Energy.UNKNOWN : Energy.NONE, Energy::plus);
    }

    public Optional<String> warning() {
        return unrecorded.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "energy: the history has hours without their energy in "
                                + unrecorded.stream().map(YearMonth::toString).collect(Collectors.joining(", "))
                                + ", so the totals are lower bounds; if an export of those months still exists, archive them again");
    }
}
