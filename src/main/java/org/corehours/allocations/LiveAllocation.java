package org.corehours.allocations;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.ledger.Ledger;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.CountedRun;
import org.corehours.usage.UsageKey;

/**
 * An allocation that is running today.
 *
 * @param ids has an id for each name of its cluster. Each stays the same from day to day, also through a top-up or an extension.
 * @param firstDay is empty for a limit in Slurm
 * @param counted the accounts whose jobs count, which for an allocation from the file includes those below them
 * @param isRenewed whether the file has another allocation of the same hours that lasts longer
 */
public record LiveAllocation(
        List<String> ids, AllocationUse use, Optional<LocalDate> firstDay, Set<String> counted, boolean isRenewed) {

    /** {@code others} are all the rows of the file for the same account. */
    static LiveAllocation of(AllocationUse use, Pool pool, List<Grant> others, ClusterRules names) {
        Allocation allocation = use.allocation();
        LocalDate last = use.end().orElseThrow();
        Grant first = pool.rows().stream()
                .filter(row -> row.days().last().equals(last))
                .findFirst()
                .orElseThrow();
        long rank = pool.rows().stream()
                .map(Grant::days)
                .filter(days -> days.first().equals(first.days().first())
                        && !days.last().isAfter(last))
                .distinct()
                .count();
        String cluster = allocation.cluster().orElse("");
        return new LiveAllocation(
                Stream.concat(Stream.of(cluster), names.of(cluster).aliases().stream())
                        .map(name -> idOf(allocation, name) + " " + first.days().first() + " " + rank)
                        .toList(),
                use,
                Optional.of(first.days().first()),
                Set.copyOf(allocation.accounts()),
                others.stream().anyMatch(other -> renews(other, first)));
    }

    static LiveAllocation of(AllocationUse use, SlurmLimit limit) {
        List<String> ids = Stream.concat(Stream.of(limit.slurmCluster()), limit.allocation().cluster().stream())
                .map(name -> idOf(limit.allocation(), name))
                .toList();
        return new LiveAllocation(ids, use, Optional.empty(), limit.counted(), false);
    }

    public String id() {
        return ids.get(0);
    }

    /** The accounts that may use a QOS come and go, so they are no part of its id. */
    private static String idOf(Allocation allocation, String cluster) {
        return String.join(
                " ",
                allocation.source(),
                allocation.isOfQos() ? "" : allocation.accounts().get(0),
                cluster,
                allocation.resourceName(),
                allocation.qos().orElse(""));
    }

    private static boolean renews(Grant next, Grant grant) {
        Allocation later = next.allocation();
        Allocation own = grant.allocation();
        return next.days().last().isAfter(grant.days().last())
                && later.resource() == own.resource()
                && (later.cluster().isEmpty()
                        || own.cluster().isEmpty()
                        || later.cluster().equals(own.cluster()))
                && (later.qos().isEmpty() || later.qos().equals(own.qos()));
    }

    public Allocation allocation() {
        return use.allocation();
    }

    /** Whether the runs of this key and QOS count against the allocation. */
    public boolean counts(UsageKey key, String qos, Ledger ledger) {
        Allocation allocation = allocation();
        Stream<String> accounts =
                allocation.isFromFile() ? ledger.lineageOf(key.cluster(), key.account()) : Stream.of(key.account());
        return allocation.isOn(key.cluster())
                && allocation.qos().map(qos::equals).orElse(true)
                && (!allocation.isOfQos() || allocation.source().equals("qos:" + qos))
                && accounts.anyMatch(account -> counted.contains(account.toLowerCase(Locale.ROOT)));
    }

    /** The seconds of the allocation's resource in a part of a run. They are 0 if the run does not record them. */
    public long secondsOf(CountedRun counted) {
        return allocation()
                .gpuModel()
                .map(model -> counted.run().gpuSecondsByModel(counted.part()).getOrDefault(model, 0L))
                .orElseGet(() ->
                        counted.part().amounts().get(allocation().resource()).orElse(0));
    }
}
