package org.corehours.allocations;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.ledger.Ledger;
import org.corehours.usage.CountedRun;
import org.corehours.usage.UsageKey;

/**
 * An allocation that is running today.
 *
 * @param id stays the same from day to day, also through a top-up or an extension
 * @param firstDay is empty for a limit in Slurm
 * @param counted the accounts whose jobs count, which for an allocation from the file includes those below them
 * @param isRenewed whether the file has another allocation of the same hours that lasts longer
 */
public record LiveAllocation(
        String id, AllocationUse use, Optional<LocalDate> firstDay, Set<String> counted, boolean isRenewed) {
    /** {@code grants} are all the rows of the file. */
    static List<LiveAllocation> of(
            List<AllocationFile.Grant> grants,
            List<SlurmLimit> limits,
            AllocationBook book,
            LocalDate today,
            LocalDate byClock) {
        List<LiveAllocation> live = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        Map<String, List<AllocationFile.Grant>> byAccount = grants.stream()
                .collect(Collectors.groupingBy(
                        grant -> grant.allocation().accounts().get(0)));
        for (AllocationFile.Grant grant : grants) {
            Allocation allocation = grant.allocation();
            String id = idOf(allocation) + " " + grant.days().first();
            int twin = seen.merge(id, 1, Integer::sum);
            if (grant.days().contains(today)) {
                live.add(new LiveAllocation(
                        id + " " + twin,
                        book.useSoFar(grant, today),
                        Optional.of(grant.days().first()),
                        Set.copyOf(allocation.accounts()),
                        byAccount.getOrDefault(allocation.accounts().get(0), List.of()).stream()
                                .anyMatch(other -> renews(other, grant))));
            }
        }
        limits.forEach(limit -> live.add(new LiveAllocation(
                idOf(limit.allocation()), book.use(limit, byClock), Optional.empty(), limit.counted(), false)));
        return live;
    }

    /** The accounts that may use a QOS come and go, so they are no part of its id. */
    private static String idOf(Allocation allocation) {
        return String.join(
                " ",
                allocation.source(),
                allocation.isOfQos() ? "" : allocation.accounts().get(0),
                allocation.cluster().orElse(""),
                allocation.resourceName(),
                allocation.qos().orElse(""));
    }

    private static boolean renews(AllocationFile.Grant next, AllocationFile.Grant grant) {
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
