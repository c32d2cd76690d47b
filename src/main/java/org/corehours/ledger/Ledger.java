package org.corehours.ledger;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.Roster;
import org.corehours.usage.UsageAccumulator;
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

    private final UsageAccumulator usage;
    private final Roster roster;
    private final Lineage lineage;
    private final InputCoverage input;
    private final Past past;
    private final Map<Period, Overlay> overlays = new LinkedHashMap<>();
    private final ServiceCalendar calendar;
    private final AccountIndex accounts;
    private final UsageTable table;

    public Ledger(UsageAccumulator usage, Roster roster, Lineage lineage, Past recorded, LedgerRules rules) {
        this.usage = usage;
        this.roster = roster;
        this.lineage = lineage;
        this.past =
                recorded.renamed(usage.rules().clusters(), usage.clusterDays().keySet());
        this.input = new InputCoverage(usage, past.acceptedGaps(), rules);
        for (Period half : period().halfMonths()) {
            // The history has neither whole jobs nor a part of a half month. It does serve the days before the period.
            boolean comparable = isRecordable(half) || half.first().isBefore(period().first());
            overlays.put(
                    half,
                    Overlay.of(
                            input.halfMonth(half, roster),
                            comparable ? past.get(half) : HalfMonth.unknown(half),
                            rules.acceptsFalls()));
        }
        List<HalfMonth> halves =
                past.span().halfMonths().stream().map(this::halfMonth).toList();
        this.calendar = new ServiceCalendar(
                past.span(),
                halves,
                Stream.concat(past.acceptedGaps().stream(), input.acceptedGaps().stream())
                        .toList());
        this.accounts = new AccountIndex(halves, lineage, calendar);
        this.table = UsageTable.of(usage, roster);
    }

    public CountingRules rules() {
        return usage.rules();
    }

    public Period period() {
        return rules().period();
    }

    public UsageTable table() {
        return table;
    }

    /** The period's usage by calendar month, and then by key. */
    public List<MonthUsage> months() {
        return usage.months(roster::sponsorOf);
    }

    public Roster roster() {
        return roster;
    }

    public Lineage lineage() {
        return lineage;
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

    /** Whether no day is missing for any of these clusters. */
    public boolean isWhole(Collection<String> clusters, Period days) {
        return past.span().contains(days)
                && calendar.missingSpan(clusters, days).isEmpty();
    }

    /** The best record of a half month. Nothing is known about the half months after the period. */
    public HalfMonth halfMonth(Period half) {
        Overlay overlay = overlays.get(half);
        return overlay != null ? overlay.result() : past.get(half);
    }

    /** The usage in one of the period's {@link Period#halfMonths}, for each of the {@link #clusters}. */
    public SortedMap<String, Part> partsOf(Period half) {
        Map<String, List<HistoryRow>> read = usage.countedOnce(half, roster).stream()
                .collect(Collectors.groupingBy(row -> row.key().cluster()));
        Overlay overlay = requireNonNull(overlays.get(half));
        SortedMap<String, Part> parts = new TreeMap<>();
        for (String cluster : clusters()) {
            boolean historyIsBetter = overlay.fromHistory().contains(cluster);
            List<HistoryRow> recorded = historyIsBetter
                    ? requireNonNull(past.get(half).clusters().get(cluster)).rows()
                    : List.of();
            // The history's rows cannot be cut to a part of their half month.
            boolean fromHistory = historyIsBetter && period().contains(half);
            boolean historyIsLost = !fromHistory && !recorded.isEmpty();
            List<LocalDate> missing = half.cutTo(period())
                    .days()
                    .filter(day -> state(cluster, day) == DayState.MISSING
                            || (historyIsLost
                                    && state(cluster, day) == DayState.RECORDED
                                    && !input.covers(cluster, day)))
                    .toList();
            parts.put(
                    cluster,
                    new Part(
                            fromHistory ? recorded : read.getOrDefault(cluster, List.of()),
                            missing,
                            fromHistory && !recorded.isEmpty()));
        }
        return parts;
    }

    public AccountUse use(Accounts chosen, Period days, Measure measure) {
        return accounts.sum(chosen, days, measure);
    }

    /** What a job of this type would store in the history, and what speaks against storing it. */
    public HistoryUpdate historyUpdate(ReportType type) {
        return new HistoryUpdate(
                rules(),
                type,
                input,
                past,
                overlays.values().stream()
                        .filter(overlay -> isRecordable(overlay.result().days()))
                        .toList());
    }

    /** Whole jobs do not add up over months, so they leave no history. */
    private boolean isRecordable(Period half) {
        return period().contains(half) && rules().counting() == Counting.PERIOD;
    }
}
