package org.corehours.ledger;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.corehours.usage.HalfUsage;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Totals;
import org.corehours.usage.UsageKey;
import org.corehours.usage.UsageTable;

/** The ledger's usage inside its period, half month by half month, and the usage table that it adds up to. */
final class PeriodUsage {
    private final Map<Period, SortedMap<String, Ledger.Part>> halves = new LinkedHashMap<>();
    private final List<UsageTable.Share> shares = new ArrayList<>();
    private final Set<UsageKey> keys = new HashSet<>();

    /** The sponsor of each key in the half month before, if that half month came from stored runs. */
    private Map<UsageKey, Optional<Party>> readBefore = Map.of();

    /** Adds the next half month. {@code read} is the usage of the runs in it, and {@code missing} gives a cluster's days. */
    void add(
            HalfMonth half,
            Set<String> fromHistory,
            List<HalfUsage> read,
            Collection<String> clusters,
            Affiliations affiliations,
            Function<String, List<LocalDate>> missing) {
        Map<String, List<HistoryRow>> rows = new HashMap<>();
        Map<UsageKey, Optional<Party>> readNow = new HashMap<>();
        for (HalfUsage use : read) {
            UsageKey key = use.key();
            if (!fromHistory.contains(key.cluster())) {
                HistoryRow row =
                        use.asRow().with(affiliations.of(half.days(), key)).withJobs(use.begun());
                // A run that goes on from the half month before is a job of its new sponsor too.
                boolean continues = row.sponsor().equals(readBefore.get(key));
                addShare(
                        row,
                        use.totals(),
                        continues ? use.begun() : use.totals().jobs());
                readNow.put(key, row.sponsor());
                rows.computeIfAbsent(key.cluster(), absent -> new ArrayList<>()).add(row);
            }
        }
        for (String cluster : fromHistory) {
            List<HistoryRow> recorded =
                    requireNonNull(half.clusters().get(cluster)).rows();
            recorded.forEach(row -> addShare(row, Totals.of(row.amounts()), 0));
            rows.put(cluster, recorded);
        }
        readBefore = readNow;
        SortedMap<String, Ledger.Part> parts = new TreeMap<>();
        for (String cluster : clusters) {
            List<HistoryRow> own = rows.getOrDefault(cluster, List.of());
            parts.put(
                    cluster,
                    new Ledger.Part(own, missing.apply(cluster), fromHistory.contains(cluster) && !own.isEmpty()));
        }
        halves.put(half.days(), parts);
    }

    private void addShare(HistoryRow row, Totals totals, long jobs) {
        shares.add(new UsageTable.Share(row.key(), row.sponsor(), totals, jobs));
        keys.add(row.key());
    }

    UsageTable table(Function<NetId, String> shortName) {
        return UsageTable.of(shares, shortName);
    }

    SortedMap<String, Ledger.Part> partsOf(Period half) {
        return requireNonNull(halves.get(half));
    }

    Set<UsageKey> keys() {
        return keys;
    }

    Map<Period, List<HistoryRow>> rows() {
        Map<Period, List<HistoryRow>> rows = new LinkedHashMap<>();
        halves.forEach((half, parts) -> rows.put(
                half,
                parts.values().stream().flatMap(part -> part.rows().stream()).toList()));
        return rows;
    }
}
