package org.corehours.usage;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table has one row for each cluster, partition, person and sponsor. It is archived, and every report shows a part
 * of it.
 */
public record UsageTable(List<UsageRow> rows) {

    private static final Comparator<UsageRow> ORDER = Comparator.comparing(UsageRow::cluster)
            .thenComparing(row -> row.sponsor().orElse(null), Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparingLong(row -> -row.totals().amounts().cpu())
            .thenComparing(UsageRow::netid, NetId.ORDER)
            .thenComparing(UsageRow::partition);

    private record Queue(String cluster, String partition) {}

    private record Member(NetId netid, Optional<Party> sponsor) {}

    private record Sums(Totals totals, SortedSet<String> accounts) {}

    /** Some usage of one key under one sponsor, of which {@code jobs} runs are counted in no other share of that sponsor. */
    public record Share(UsageKey key, Optional<Party> sponsor, Totals totals, long jobs) {}

    public static UsageTable of(List<Share> shares, Function<NetId, String> shortName) {
        Map<Queue, Map<Member, Sums>> queues = new HashMap<>();
        shares.forEach(share -> {
            UsageKey key = share.key();
            Sums sums = queues.computeIfAbsent(new Queue(key.cluster(), key.partition()), queue -> new HashMap<>())
                    .computeIfAbsent(
                            new Member(key.netid(), share.sponsor()),
                            member -> new Sums(new Totals(), new TreeSet<>()));
            sums.totals().add(share.totals(), share.jobs());
            if (!key.account().isEmpty()) {
                sums.accounts().add(key.account());
            }
        });
        return new UsageTable(queues.entrySet().stream()
                .flatMap(queue -> rowsOf(queue.getKey(), queue.getValue(), shortName))
                .sorted(ORDER)
                .toList());
    }

    private static Stream<UsageRow> rowsOf(Queue queue, Map<Member, Sums> members, Function<NetId, String> shortName) {
        Map<NetId, Rank> cpuRanks = ranks(members, Amounts::cpu);
        boolean hasGpus = members.values().stream()
                .anyMatch(sums -> sums.totals().amounts().gpu() > 0);
        Map<NetId, Rank> gpuRanks = hasGpus ? ranks(members, Amounts::gpu) : Map.of();
        return members.entrySet().stream().map(entry -> {
            NetId netid = entry.getKey().netid();
            return new UsageRow(
                    queue.cluster(),
                    queue.partition(),
                    netid,
                    shortName.apply(netid),
                    entry.getKey().sponsor(),
                    List.copyOf(entry.getValue().accounts()),
                    entry.getValue().totals(),
                    requireNonNull(cpuRanks.get(netid)),
                    Optional.ofNullable(gpuRanks.get(netid)));
        });
    }

    /** Someone with two sponsors has two rows and one rank. */
    private static Map<NetId, Rank> ranks(Map<Member, Sums> members, ToLongFunction<Amounts> seconds) {
        Map<NetId, Long> amounts = new HashMap<>();
        members.forEach((member, sums) ->
                amounts.merge(member.netid(), seconds.applyAsLong(sums.totals().amounts()), Long::sum));
        amounts.replaceAll((netid, amount) -> Rounding.hours(amount));
        return Rank.byHours(amounts);
    }

    /** Everyone who ran jobs, in order. */
    public List<NetId> netids() {
        return rows.stream().map(UsageRow::netid).distinct().sorted(NetId.ORDER).toList();
    }

    /** Whether any row has GPU time. By default Slurm records no GPUs. */
    public boolean hasGpus() {
        return rows.stream().anyMatch(UsageRow::onGpuPartition);
    }

    public long sponsorCount() {
        return rows.stream().flatMap(row -> row.sponsor().stream()).distinct().count();
    }

    /** The rows that each reader's report is about. */
    public SortedMap<Party, List<UsageRow>> by(Readership readership) {
        return readership.group(rows, UsageRow::netid, UsageRow::sponsor);
    }

    public static <K extends Comparable<K>> SortedMap<K, List<UsageRow>> group(
            List<UsageRow> rows, Function<UsageRow, K> key) {
        return rows.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
    }
}
