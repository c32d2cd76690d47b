package org.corehours.ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.records.store.Coverage;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.Counting;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;

/**
 * The sums of a period and of the time before it, with the state of each day. It knows nothing about people. A {@link Ledger}
 * joins it with their sponsors.
 */
public final class UsageRecord {

    private final UsageAccumulator usage;
    private final PastUsage past;
    private final LedgerRules rules;
    private final DayJudge judge;
    private final Map<Period, HalfMonth> halves = new LinkedHashMap<>();
    private final List<Gap> accepted;
    private final ServiceCalendar calendar;

    /** {@code usage} has the stored runs of the period together with the input's. */
    public UsageRecord(UsageAccumulator usage, PastUsage past, InputScope input, LedgerRules rules) {
        this.usage = usage;
        this.past = past;
        this.rules = rules;
        Map<Period, SortedMap<String, ClusterSums>> sums = new HashMap<>(past.earlier());
        period().halfMonths().forEach(half -> sums.computeIfAbsent(half, usage::sumsOf));
        this.judge = new DayJudge(period(), sums, past, input, rules);

        Set<String> clusters =
                sums.values().stream().flatMap(half -> half.keySet().stream()).collect(Collectors.toSet());
        for (Period half : past.span().halfMonths()) {
            halves.put(half, halfMonth(half, sums.getOrDefault(half, Collections.emptySortedMap()), clusters));
        }

        this.accepted = new ArrayList<>(judge.acceptedGaps());
        if (rules.acceptsGaps()) {
            newCalendar().possibleAbsences().stream()
                    .filter(gap -> gap.days().overlaps(period()))
                    .forEach(accepted::add);
        }
        this.calendar = newCalendar();
    }

    private HalfMonth halfMonth(Period half, SortedMap<String, ClusterSums> sums, Set<String> clusters) {
        if (usage.rules().counting() == Counting.WHOLE_JOBS) {
            // Whole jobs do not add up over months, so they are not set beside the time before the period.
            return half.overlaps(period())
                    ? fromStore(half, half.cutTo(period()), usage.sumsOf(half), clusters)
                    : HalfMonth.unknown(half);
        }
        return half.last().isAfter(period().last()) && !half.first().isBefore(period().first())
                ? fromStore(half, half.cutTo(period()), sums, clusters)
                : past.withEarlierHistory().apply(fromStore(half, half, sums, clusters));
    }

    /** The sums are those of the days {@code summed}. */
    private HalfMonth fromStore(Period half, Period summed, SortedMap<String, ClusterSums> sums, Set<String> clusters) {
        SortedMap<String, HalfMonth.Cluster> listed = new TreeMap<>();
        for (String cluster : clusters) {
            Map<LocalDate, Boolean> judged =
                    new HashMap<>(judge.coverage().of(cluster).subMap(summed.first(), summed.dayAfter()));
            summed.days().filter(past.lostDays()::contains).forEach(day -> judged.put(day, false));
            if (sums.containsKey(cluster) || !judged.isEmpty()) {
                listed.put(cluster, new HalfMonth.Cluster(sums.getOrDefault(cluster, ClusterSums.IDLE), judged, false));
            }
        }
        return new HalfMonth(half, Optional.empty(), listed);
    }

    private ServiceCalendar newCalendar() {
        return new ServiceCalendar(
                past.span(),
                List.copyOf(halves.values()),
                Stream.concat(past.acceptedGaps().stream(), accepted.stream()).toList());
    }

    UsageAccumulator usage() {
        return usage;
    }

    PastUsage past() {
        return past;
    }

    LedgerRules rules() {
        return rules;
    }

    ServiceCalendar calendar() {
        return calendar;
    }

    Period period() {
        return usage.rules().period();
    }

    /** Every half month of the span, in order. Their rows have no sponsors. */
    public Collection<HalfMonth> halves() {
        return Collections.unmodifiableCollection(halves.values());
    }

    /** Whether the store has this day, leaving the history of earlier releases aside. */
    boolean isStored(String cluster, LocalDate day) {
        return judge.coverage().of(cluster).getOrDefault(day, false);
    }

    /** Whether there is any run in the period, or any usage from an earlier release. */
    public boolean hasUsage() {
        return usage.runs() > 0
                || halves.values().stream()
                        .anyMatch(half -> period().contains(half.days())
                                && half.unsortedRows().findAny().isPresent());
    }

    /** The gaps of the period that no administrator has accepted before. */
    public List<Gap> newGaps() {
        return judge.newGaps();
    }

    public List<Gap> acceptedGaps() {
        return List.copyOf(accepted);
    }

    /** The days of the period on which runs of a damaged file may be missing. */
    public List<Period> lostDays() {
        return Period.joined(period().days().filter(past.lostDays()::contains));
    }

    /** The clusters that have a run in the period, in order. */
    public List<String> activeClusters() {
        return List.copyOf(usage.clusters());
    }

    /** The clusters that had runs in the period before this one, and have none in this one. */
    public List<String> lostClusters() {
        Set<String> active = clustersWithRows(period()::overlaps);
        return clustersWithRows(half -> period().before().overlaps(half) && !period().overlaps(half)).stream()
                .filter(cluster -> !active.contains(cluster))
                .sorted()
                .toList();
    }

    private Set<String> clustersWithRows(Predicate<Period> chosen) {
        return halves.values().stream()
                .filter(half -> chosen.test(half.days()))
                .flatMap(HalfMonth::unsortedRows)
                .map(row -> row.key().cluster())
                .collect(Collectors.toSet());
    }

    /** What the store knows about its days once this command's input is in it. A day that is not over is left out. */
    public Coverage coverage() {
        SortedMap<String, SortedMap<LocalDate, Boolean>> over =
                new TreeMap<>(judge.coverage().clusters());
        over.replaceAll((cluster, days) -> days.headMap(rules.today()));
        // A cluster that shows for the first time may have been left out of earlier listings.
        SortedMap<String, SortedMap<LocalDate, Boolean>> newcomers = new TreeMap<>(over);
        newcomers.keySet().removeAll(past.coverage().clusters().keySet());
        SortedSet<LocalDate> whole = new TreeSet<>(past.coverage().whole());
        for (LocalDate day :
                new Period(past.span().first(), period().last()).days().toList()) {
            if (day.isBefore(rules.today())
                    && newcomers.values().stream().allMatch(days -> days.containsKey(day))
                    && calendar.missingSpan(calendar.clusters(), new Period(day, day))
                            .isEmpty()) {
                whole.add(day);
            } else {
                whole.remove(day);
            }
        }
        return new Coverage(over, whole);
    }
}
