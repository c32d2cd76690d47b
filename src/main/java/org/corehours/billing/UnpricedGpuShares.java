package org.corehours.billing;

import static org.corehours.platform.Language.HOURS;

import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.MonthKey;
import org.corehours.usage.SharedGpuHours;
import org.corehours.usage.UsageKey;

/** Warns of the hours on GPU shards and MPS that a site with GPU prices does not charge for. */
final class UnpricedGpuShares {
    private UnpricedGpuShares() {}

    /** Usage that is charged by billing hours is left out, because Slurm's billing weights can price its shares. */
    static Optional<String> warning(SharedGpuHours hours, List<Charge> lines) {
        Set<MonthKey> byBilling = lines.stream()
                .filter(line -> line.item().equals("billing"))
                .map(line -> new MonthKey(line.month(), line.key()))
                .collect(Collectors.toSet());
        BiPredicate<YearMonth, UsageKey> unpriced = (month, key) -> !byBilling.contains(new MonthKey(month, key));
        return Stream.of(Map.entry("shard", hours.shardSeconds(unpriced)), Map.entry("MPS", hours.mpsSeconds(unpriced)))
                .filter(seconds -> seconds.getValue() > 0)
                .map(seconds -> HOURS.hundredthsBelow1(seconds.getValue()) + " " + seconds.getKey() + "-hours")
                .reduce((shards, mps) -> shards + " and " + mps)
                .map(amounts -> "charges: " + amounts + " have no price, because gpu-hour applies only to whole GPUs;"
                        + " to charge for them, give them a weight in Slurm's TRESBillingWeights and use billing-hour");
    }
}
