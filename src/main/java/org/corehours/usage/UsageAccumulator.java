package org.corehours.usage;

import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The running totals of a period. Its size follows the number of people, and not the number of jobs. */
public final class UsageAccumulator implements RunCollector {
    /** An account or a partition of one cluster. */
    private record OnCluster(String cluster, String name) implements Comparable<OnCluster> {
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
    private final SortedMap<OnCluster, AccountDays> accounts = new TreeMap<>();
    private final SortedMap<OnCluster, PartitionWaits> waits = new TreeMap<>();
    private final Set<Measure> unstated = EnumSet.allOf(Measure.class);

    private long runs;

    /** The sum of the runs as they were clipped to the whole period. The other sums are checked against it. */
    private final Amounts.Sums total = new Amounts.Sums(1);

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
        total.add(0, counted.part().amounts());
        sums.begin(halves.spread(counted, (half, part) -> sums.add(half, counted, part)));
        days.spread(counted, (day, part) -> sums.accountDays.add(day, run.qos(), part.amounts()));
        sums.clusterDays.add(run, days);
        runs++;

        if (run.waited() >= 0 && days.holds(run.start())) {
            sums.waits.add(run);
        }
        if (sums.isNewSpelling(counted.key().netid())) {
            spellings.merge(counted.key().netid(), counted.key().netid(), NetId::preferredTo);
        }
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
                            new OnCluster(key.cluster(), key.account()), absent -> new AccountDays(days.size())),
                    clusters.computeIfAbsent(key.cluster(), absent -> new ClusterDays(days.size())),
                    waits.computeIfAbsent(
                            new OnCluster(key.cluster(), key.partition()), absent -> new PartitionWaits()));
            usage.put(key.interned(), sums);
        }
        return sums;
    }

    /** A measure that no run stated is not 0. It is marked as not recorded. */
    @Override
    public void finish() {
        Amounts unknown = Amounts.of(measure -> unstated.contains(measure) ? Amounts.NOT_RECORDED : 0);
        usage.values().forEach(sums -> sums.addToAll(unknown));
        accounts.values().forEach(sums -> sums.addToAll(unknown));
        if (!usage.isEmpty()) {
            total.add(0, unknown);
        }
    }

    /** Gives {@code Ada} and {@code ada} one spelling, whatever the order of their runs. */
    private UsageKey spelt(UsageKey key) {
        return key.spelt(spellings.getOrDefault(key.netid(), key.netid()));
    }

    public List<UsageKey> keys() {
        return usage.keySet().stream().map(this::spelt).toList();
    }

    /** Everyone who ran jobs, in order. */
    public List<NetId> netids() {
        return spellings.values().stream().sorted(NetId.ORDER).toList();
    }

    /** The clusters that have a run in the period. */
    public Set<String> clusters() {
        return clusters.keySet();
    }

    public long runs() {
        return runs;
    }

    /** Whether the half months, the days and the GPU models each add up to the runs. Each was clipped separately. */
    public boolean addsUp() {
        List<HalfUsage> byHalf = rules.period().halfMonths().stream()
                .flatMap(half -> in(half).stream())
                .toList();
        Stream<Amounts> byDay = accounts.values().stream()
                .flatMap(sums -> IntStream.range(0, days.size()).mapToObj(sums.all::get));
        long byModel =
                byHalf.stream().flatMap(use -> use.models().values().stream()).reduce(0L, Long::sum);
        return byHalf.stream().mapToLong(HalfUsage::begun).sum() == runs
                && byModel == total.get(0).gpu()
                && Stream.of(byHalf.stream().map(use -> use.totals().amounts()), byDay)
                        .allMatch(parts ->
                                parts.reduce(Amounts.ZERO, Amounts::plus).equals(total.get(0)));
    }

    /** The usage of each key in one of the period's {@link Period#halfMonths}, in no order. */
    public List<HalfUsage> in(Period half) {
        int index = rules.period().halfMonths().indexOf(half);
        return usage.entrySet().stream()
                .flatMap(entry -> entry.getValue().in(index, spelt(entry.getKey())).stream())
                .toList();
    }

    /** The sums of each cluster that has a run in one of the period's {@link Period#halfMonths}. */
    public SortedMap<String, ClusterSums> sumsOf(Period half) {
        int offset = (int) ChronoUnit.DAYS.between(rules.period().first(), half.first());
        Map<String, List<HistoryRow>> rows = in(half).stream()
                .map(HalfUsage::asRow)
                .sorted(HistoryRow.ORDER)
                .collect(Collectors.groupingBy(row -> row.key().cluster()));
        SortedMap<String, ClusterSums> sums = new TreeMap<>();
        clusters.forEach((cluster, own) -> {
            List<DayActivity> activity = IntStream.range(offset, offset + half.length())
                    .mapToObj(own::on)
                    .toList();
            if (rows.containsKey(cluster) || activity.stream().anyMatch(DayActivity::running)) {
                sums.put(
                        cluster,
                        new ClusterSums(
                                rows.getOrDefault(cluster, List.of()),
                                Optional.of(daily(cluster, half)),
                                dailyByQos(cluster, half),
                                activity));
            }
        });
        return sums;
    }

    /** The usage on each of these days, for each account that has any on the cluster. Days outside the period have none. */
    private SortedMap<String, List<Amounts>> daily(String cluster, Period stretch) {
        SortedMap<String, List<Amounts>> daily = new TreeMap<>();
        accounts.forEach((account, sums) -> {
            if (account.cluster().equals(cluster)) {
                daily.put(account.name(), onDays(sums.all, stretch));
            }
        });
        daily.values().removeIf(own -> own.stream().allMatch(Amounts::isNothing));
        return daily;
    }

    /** The same usage as {@link #daily} gives, by QOS and then by account. It lacks the runs that have no QOS. */
    private SortedMap<String, SortedMap<String, List<Amounts>>> dailyByQos(String cluster, Period stretch) {
        SortedMap<String, SortedMap<String, List<Amounts>>> byQos = new TreeMap<>();
        accounts.forEach((account, own) -> own.byQos.forEach((qos, sums) -> {
            List<Amounts> daily = account.cluster().equals(cluster) ? onDays(sums, stretch) : List.of();
            if (!daily.stream().allMatch(Amounts::isNothing)) {
                byQos.computeIfAbsent(qos, absent -> new TreeMap<>()).put(account.name(), daily);
            }
        }));
        return byQos;
    }

    private List<Amounts> onDays(Amounts.Sums sums, Period stretch) {
        int offset = (int) ChronoUnit.DAYS.between(rules.period().first(), stretch.first());
        return IntStream.range(offset, offset + stretch.length())
                .mapToObj(day -> day >= 0 && day < days.size() ? sums.get(day) : Amounts.ZERO)
                .toList();
    }

    /** The waits of each partition, each followed by those of its GPU models. */
    public List<Wait> waits() {
        return waits.entrySet().stream()
                .flatMap(each -> each.getValue()
                        .of(each.getKey().cluster(), each.getKey().name()))
                .toList();
    }
}
