package org.corehours.ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;
import org.corehours.usage.UsageTable;

/**
 * The usage of a period, joined with its sponsors and laid over the history. Totals, trends, allocations, charges and the
 * centre's page all start from it. It does not change once it is made.
 */
public final class Ledger {
    /**
     * One cluster's usage in as much of a half month as lies in the period.
     *
     * @param rows count each run as a job only once in the period, unless they are {@code fromHistory}
     * @param missing the days that the rows lack
     */
    public record Part(List<HistoryRow> rows, List<LocalDate> missing, boolean fromHistory) {}

    private final CountingRules rules;
    private final InputCoverage input;
    private final Past past;
    private final Map<Period, Overlay> overlays = new LinkedHashMap<>();
    private final Map<Period, HalfMonth> halves = new LinkedHashMap<>();
    private final List<Gap> accepted;
    private final ServiceCalendar calendar;
    private final AccountIndex accounts;
    private final PeriodUsage usage = new PeriodUsage();
    private final Map<List<String>, Set<String>> lineages = new HashMap<>();
    private final UsageTable table;
    private final List<MonthUsage> months;
    private final List<String> changedSponsors;

    /** The clusters in {@code past} must have today's names. */
    public Ledger(UsageAccumulator read, People people, Past past, LedgerRules judging) {
        this.rules = read.rules();
        this.past = past;
        this.input = new InputCoverage(read, past, judging);
        Past mended = MendedRunaways.takenOutOf(past, read, input);
        Affiliations affiliations = new Affiliations(people, past, judging.isOpen());
        for (Period half : past.span().halfMonths()) {
            if (half.overlaps(period())) {
                // The history has neither whole jobs nor a part of a half month. It does serve the days before the
                // period.
                boolean comparable = isRecordable(half) || half.first().isBefore(period().first());
                Overlay overlay = Overlay.of(
                                input.halfMonth(half, read.in(half)),
                                comparable ? mended.get(half) : HalfMonth.unknown(half),
                                input::mayBePurged,
                                judging.acceptsFalls())
                        .affiliated(affiliations);
                overlays.put(half, overlay);
                halves.put(half, overlay.result());
            } else {
                halves.put(half, mended.get(half).affiliated(affiliations::completed));
            }
        }
        this.accepted = new ArrayList<>(input.acceptedGaps());
        if (judging.acceptsGaps()) {
            newCalendar().possibleAbsences().stream()
                    .filter(gap -> gap.days().overlaps(period()))
                    .forEach(accepted::add);
        }
        this.calendar = newCalendar();
        Function<HistoryRow, List<String>> ancestors =
                row -> row.affiliation().ancestors().isEmpty()
                        ? people.ancestorsOfAll()
                        : row.affiliation().ancestors();

        this.accounts = new AccountIndex(List.copyOf(halves.values()), ancestors, calendar);
        overlays.forEach((half, overlay) -> usage.add(
                overlay.result(),
                isRecordable(half) ? overlay.fromHistory() : Set.of(),
                read.in(half),
                clusters(),
                affiliations,
                cluster -> missingIn(overlay, cluster)));
        usage.rows().values().stream()
                .flatMap(List::stream)
                .forEach(row -> lineages.computeIfAbsent(
                                List.of(row.key().cluster(), row.key().account()), absent -> new LinkedHashSet<>())
                        .addAll(ancestors.apply(row)));
        this.table = usage.table(people::shortNameOf);
        this.months = MonthUsage.of(usage.rows());
        this.changedSponsors = affiliations.changesSinceLastMailing(usage.keys());
    }

    private ServiceCalendar newCalendar() {
        return new ServiceCalendar(
                past.span(),
                List.copyOf(halves.values()),
                Stream.concat(past.acceptedGaps().stream(), accepted.stream()).toList());
    }

    /** If the period cuts a half month, the history's rows cannot fill it, so the days that the input lacks stay missing. */
    private List<LocalDate> missingIn(Overlay overlay, String cluster) {
        HalfMonth half = overlay.result();
        boolean historyIsUnused =
                !isRecordable(half.days()) && overlay.fromHistory().contains(cluster);
        return half.days()
                .cutTo(period())
                .days()
                .filter(day -> state(cluster, day) == DayState.MISSING
                        || (historyIsUnused && half.hasRunOn(cluster, day) && !input.covers(cluster, day)))
                .toList();
    }

    public CountingRules rules() {
        return rules;
    }

    public Period period() {
        return rules.period();
    }

    public UsageTable table() {
        return table;
    }

    /** The period's usage by calendar month, and then by key. */
    public List<MonthUsage> months() {
        return months;
    }

    /** The keys that have usage in the period. */
    public Set<UsageKey> keys() {
        return Collections.unmodifiableSet(usage.keys());
    }

    /** The key's sponsor. It is empty if the key has none, and also if its sponsor changed during the period. */
    public Optional<Party> soleSponsorOf(UsageKey key) {
        return usage.soleSponsorOf(key);
    }

    /** The account, and every account that was above it at some time in the period. */
    public Stream<String> lineageOf(String cluster, String account) {
        return Stream.concat(Stream.of(account), lineages.getOrDefault(List.of(cluster, account), Set.of()).stream());
    }

    /** Describes each person in the period whose sponsor has changed since the last mailing. */
    public List<String> changedSponsors() {
        return changedSponsors;
    }

    /** Every cluster that the input or the history knows. */
    public SortedSet<String> clusters() {
        return calendar.clusters();
    }

    public DayState state(String cluster, LocalDate day) {
        return calendar.state(cluster, day);
    }

    /** Is false only before the start of a new cluster, and after the end of a retired one. */
    public boolean existed(String cluster, LocalDate day) {
        return calendar.existed(cluster, day);
    }

    /** Whether an administrator has accepted that the cluster is gone. That can be longer ago than the ledger reaches. */
    public boolean isRetired(String cluster) {
        return clusters().contains(cluster)
                ? !existed(cluster, period().last())
                : past.acceptedGaps().stream().anyMatch(gap -> gap.cluster().equals(Optional.of(cluster)));
    }

    /** The missing days of clusters that were probably new or retired, which no administrator has accepted yet. */
    public List<Gap> possibleAbsences() {
        return calendar.possibleAbsences();
    }

    /** Whether no day is missing for any of these clusters. */
    public boolean isWhole(Collection<String> clusters, Period days) {
        return past.span().contains(days)
                && calendar.missingSpan(clusters, days).isEmpty();
    }

    /** The best record of a half month. Nothing is known about the half months after the period. */
    public HalfMonth halfMonth(Period half) {
        return Objects.requireNonNullElseGet(halves.get(half), () -> HalfMonth.unknown(half));
    }

    /** The usage in one of the period's {@link Period#halfMonths}, for each of the {@link #clusters}. */
    public SortedMap<String, Part> partsOf(Period half) {
        return usage.partsOf(half);
    }

    /** The half months of the period in which some of these clusters have their figures from the history. */
    public List<Period> fromHistory(Collection<String> clusters) {
        return overlays.keySet().stream()
                .filter(half -> partsOf(half, clusters).anyMatch(Part::fromHistory))
                .toList();
    }

    /** Whether the period's totals for these clusters lack a day before {@code today}. */
    public boolean lacksDays(Collection<String> clusters, LocalDate today) {
        return overlays.keySet().stream()
                .flatMap(half -> partsOf(half, clusters))
                .anyMatch(part ->
                        !part.missing().isEmpty() && part.missing().get(0).isBefore(today));
    }

    private Stream<Part> partsOf(Period half, Collection<String> clusters) {
        return clusters.stream()
                .flatMap(cluster -> Stream.ofNullable(partsOf(half).get(cluster)));
    }

    public AccountUse use(Accounts chosen, Period days, Measure measure) {
        return accounts.sum(chosen, days, measure);
    }

    /** What a job of this type would store in the history, and what speaks against storing it. */
    public HistoryUpdate historyUpdate(ReportType type) {
        return new HistoryUpdate(
                rules,
                type,
                input,
                past,
                overlays.values().stream()
                        .filter(overlay -> isRecordable(overlay.result().days()))
                        .toList(),
                halves.values().stream()
                        .filter(half -> !half.days().overlaps(period()))
                        .toList(),
                List.copyOf(accepted));
    }

    /** Whole jobs do not add up over months, so they leave no history. */
    private boolean isRecordable(Period half) {
        return period().contains(half) && rules.counting() == Counting.PERIOD;
    }

    /** Every half month that the ledger has, from the history and from the input. */
    public Collection<HalfMonth> record() {
        return Collections.unmodifiableCollection(halves.values());
    }
}
