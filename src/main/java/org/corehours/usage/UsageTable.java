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

/** One row for each cluster, partition, person and sponsor: what is archived, and what every report is cut from. */
public record UsageTable(List<UsageRow> rows) {

    private static final Comparator<UsageRow> ORDER = Comparator.comparing(UsageRow::cluster)
            .thenComparing(row -> row.sponsor().orElse(null), Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparingLong(row -> -row.totals().cpuSeconds())
            .thenComparing(UsageRow::netid)
            .thenComparing(UsageRow::partition);

    private record Queue(String cluster, String partition) {}

    private record Member(String netid, Optional<Sponsor> sponsor) {}

    private record Sums(Totals totals, SortedSet<String> accounts) {}

    public static UsageTable of(Tally tally, Roster roster) {
        Map<Queue, Map<Member, Sums>> queues = new HashMap<>();
        tally.ledgers().forEach((key, ledger) -> {
            Sums sums = queues.computeIfAbsent(new Queue(key.cluster(), key.partition()), queue -> new HashMap<>())
                    .computeIfAbsent(
                            new Member(key.netid(), roster.sponsorOf(key)),
                            member -> new Sums(new Totals(), new TreeSet<>()));
            sums.totals().add(ledger.totals());
            if (!key.account().isEmpty()) {
                sums.accounts().add(key.account());
            }
        });
        return new UsageTable(queues.entrySet().stream()
                .flatMap(queue -> rowsOf(queue.getKey(), queue.getValue(), roster))
                .sorted(ORDER)
                .toList());
    }

    private static Stream<UsageRow> rowsOf(Queue queue, Map<Member, Sums> members, Roster roster) {
        Map<String, Rank> cpuRanks = ranks(members, Totals::cpuSeconds);
        boolean hasGpus =
                members.values().stream().anyMatch(sums -> sums.totals().gpuSeconds() > 0);
        Map<String, Rank> gpuRanks = hasGpus ? ranks(members, Totals::gpuSeconds) : Map.of();
        return members.entrySet().stream().map(entry -> {
            String netid = entry.getKey().netid();
            String name = roster.nameOf(netid);
            return new UsageRow(
                    queue.cluster(),
                    queue.partition(),
                    netid,
                    name.equals(netid) ? netid : ShortName.of(name),
                    entry.getKey().sponsor(),
                    List.copyOf(entry.getValue().accounts()),
                    entry.getValue().totals(),
                    requireNonNull(cpuRanks.get(netid)),
                    Optional.ofNullable(gpuRanks.get(netid)));
        });
    }

    /** Someone with two sponsors has two rows and one rank. */
    private static Map<String, Rank> ranks(Map<Member, Sums> members, ToLongFunction<Totals> seconds) {
        Map<String, Long> amounts = new HashMap<>();
        members.forEach((member, sums) -> amounts.merge(member.netid(), seconds.applyAsLong(sums.totals()), Long::sum));
        amounts.replaceAll((netid, amount) -> Rounding.hours(amount));
        return Rank.byHours(amounts);
    }

    public SortedMap<String, List<UsageRow>> byUser() {
        return group(rows, UsageRow::netid);
    }

    public SortedMap<Sponsor, List<UsageRow>> bySponsor() {
        return group(
                rows.stream().filter(row -> row.sponsor().isPresent()).toList(),
                row -> row.sponsor().orElseThrow());
    }

    public static <K extends Comparable<K>> SortedMap<K, List<UsageRow>> group(
            List<UsageRow> rows, Function<UsageRow, K> key) {
        return rows.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
    }
}
