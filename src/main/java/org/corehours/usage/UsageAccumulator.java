package org.corehours.usage;

import java.io.Serializable;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The running totals of a period. Its size grows with the number of people, and not with the number of jobs. */
public final class UsageAccumulator implements RunCollector {

    /** An account or a partition. */
    private record OnCluster(String cluster, String name) implements Comparable<OnCluster>, Serializable {
        @Override
        public int compareTo(OnCluster other) {
            int byCluster = cluster.compareTo(other.cluster);
            return byCluster != 0 ? byCluster : name.compareTo(other.name);
        }
    }

    private final CountingRules rules;
    private final Timeline halves;
    private final Timeline days;
    private final Map<UsageKey, KeyUsage> usage = new HashMap<>();
    private final Map<NetId, NetId> spellings = new HashMap<>();
    private final SortedMap<String, ClusterDays> clusters = new TreeMap<>();
    private final SortedMap<OnCluster, Amounts.Sums> accounts = new TreeMap<>();
    private final SortedMap<OnCluster, WaitHistogram> waits = new TreeMap<>();
    private final Set<Measure> unstated = EnumSet.allOf(Measure.class);

    public UsageAccumulator(CountingRules rules) {
        this.rules = rules;
        this.halves = new Timeline(rules, rules.period().halfMonths());
        this.days = new Timeline(
                rules, rules.period().days().map(day -> new Period(day, day)).toList());
    }

    public CountingRules rules() {
        return rules;
    }

    @Override
    public void add(CountedRun counted) {
        Run run = counted.run();
        KeyUsage sums = usageOf(counted.key());
        sums.totals().add(counted.part(), counted.measurement());
        halves.spread(counted, (half, amounts) -> sums.addToHalf(half, run, amounts));
        sums.begin(Math.max(0, Math.min(halves.size() - 1, halves.stretchOf(run.begin()))));
        days.spread(counted, sums.accountDays::add);
        sums.clusterDays.add(run, days);
        if (run.waited() >= 0 && days.holds(run.start())) {
            sums.waits.add(run.waited());
        }
        spellings.merge(counted.key().netid(), counted.key().netid(), NetId::preferredTo);
        if (!unstated.isEmpty()) {
            unstated.removeIf(measure -> measure.isStatedBy(run));
        }
    }

    private KeyUsage usageOf(UsageKey key) {
        KeyUsage sums = usage.get(key);
        if (sums == null) {
            sums = new KeyUsage(
                    halves.size(),
                    accounts.computeIfAbsent(
                            new OnCluster(key.cluster(), key.account()), absent -> new Amounts.Sums(days.size())),
                    clusters.computeIfAbsent(key.cluster(), absent -> new ClusterDays()),
                    waits.computeIfAbsent(
                            new OnCluster(key.cluster(), key.partition()), absent -> new WaitHistogram()));
            usage.put(key.interned(), sums);
        }
        return sums;
    }

    /** This method is called after the last run. A measure that no run stated becomes "not recorded" instead of 0. */
    @Override
    public void finish() {
        Amounts unknown = Amounts.of(measure -> unstated.contains(measure) ? Amounts.NOT_RECORDED : 0);
        usage.values().forEach(sums -> sums.addToAll(unknown));
        accounts.values().forEach(sums -> sums.addToAll(unknown));
    }

    /** Returns the key with one spelling for {@code Ada} and {@code ada}, whatever the order of their runs. */
    private UsageKey spelt(UsageKey key) {
        return key.spelt(spellings.getOrDefault(key.netid(), key.netid()));
    }

    void forEach(BiConsumer<UsageKey, KeyUsage> action) {
        usage.forEach((key, sums) -> action.accept(spelt(key), sums));
    }

    public List<UsageKey> keys() {
        return usage.keySet().stream().map(this::spelt).toList();
    }

    /** Everyone who ran jobs, in order. */
    public List<NetId> netids() {
        return spellings.values().stream().sorted(NetId.ORDER).toList();
    }

    public SortedMap<String, ClusterDays> clusterDays() {
        return clusters;
    }

    /**
     * Whether these totals equal the sums by half month, by day and by GPU model. Each run was clipped separately for
     * those sums.
     */
    public boolean addsUpTo(Totals totals) {
        Stream<Amounts> byHalf = usage.values().stream().map(sums -> sums.amountsIn(0, halves.size()));
        Stream<Amounts> byDay = accounts.values().stream()
                .flatMap(sums -> IntStream.range(0, days.size()).mapToObj(sums::get));
        long byModel = usage.values().stream()
                .flatMap(sums -> sums.modelsIn(0, halves.size()).values().stream())
                .reduce(0L, Long::sum);
        return byModel == totals.amounts().gpu()
                && Stream.of(byHalf, byDay)
                        .allMatch(parts ->
                                parts.reduce(Amounts.ZERO, Amounts::plus).equals(totals.amounts()));
    }

    /** The usage in one of the period's {@link Period#halfMonths}. */
    public List<HistoryRow> history(Period half, Roster roster) {
        int index = rules.period().halfMonths().indexOf(half);
        List<HistoryRow> rows = new ArrayList<>();
        forEach((key, sums) -> rows.add(sums.half(index, key, roster.sponsorOf(key))));
        return rows.stream()
                .filter(row -> row.jobs() > 0)
                .sorted(HistoryRow.ORDER)
                .toList();
    }

    /**
     * The usage in one of the period's {@link Period#halfMonths}, with each run counted as a job only in its first half
     * month.
     */
    public List<HistoryRow> countedOnce(Period half, Roster roster) {
        int index = rules.period().halfMonths().indexOf(half);
        List<HistoryRow> rows = new ArrayList<>();
        forEach((key, sums) -> {
            Amounts amounts = sums.amountsIn(index, index + 1);
            if (sums.begunIn(index) > 0 || !amounts.isNothing()) {
                rows.add(new HistoryRow(key, roster.sponsorOf(key), sums.begunIn(index), amounts));
            }
        });
        return rows;
    }

    /**
     * Returns the usage on each of these days, for each account with usage on the cluster. Days outside the period have
     * no usage.
     */
    public SortedMap<String, List<Amounts>> daily(String cluster, Period stretch) {
        SortedMap<String, List<Amounts>> daily = new TreeMap<>();
        accounts.forEach((account, sums) -> {
            if (account.cluster().equals(cluster)) {
                daily.put(
                        account.name(),
                        stretch.days()
                                .map(day -> rules.period().contains(day)
                                        ? sums.get((int) ChronoUnit.DAYS.between(
                                                rules.period().first(), day))
                                        : Amounts.ZERO)
                                .toList());
            }
        });
        daily.values().removeIf(own -> own.stream().allMatch(Amounts::isNothing));
        return daily;
    }

    /** Returns the usage, sorted by calendar month and then by key. */
    public List<MonthUsage> months(Function<UsageKey, Optional<Party>> sponsorOf) {
        List<YearMonth> monthOfHalf = rules.period().halfMonths().stream()
                .map(half -> YearMonth.from(half.first()))
                .toList();
        List<MonthUsage> months = new ArrayList<>();
        for (YearMonth month : new LinkedHashSet<>(monthOfHalf)) {
            int first = monthOfHalf.indexOf(month);
            int end = monthOfHalf.lastIndexOf(month) + 1;
            forEach((key, sums) -> months.add(new MonthUsage(
                    month, key, sponsorOf.apply(key), sums.amountsIn(first, end), sums.modelsIn(first, end))));
        }
        return months.stream()
                .filter(use -> !use.amounts().isNothing())
                .sorted(Comparator.comparing(MonthUsage::month).thenComparing(MonthUsage::key, UsageKey.ORDER))
                .toList();
    }

    public List<Wait> waits() {
        return waits.entrySet().stream()
                .filter(entry -> entry.getValue().size() > 0)
                .map(entry -> new Wait(
                        entry.getKey().cluster(),
                        entry.getKey().name(),
                        entry.getValue().size(),
                        entry.getValue().percentile(50),
                        entry.getValue().percentile(90)))
                .toList();
    }
}
