package org.corehours.alerts;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.corehours.allocations.AllocationBook;
import org.corehours.allocations.LiveAllocation;
import org.corehours.ledger.Ledger;
import org.corehours.usage.CountedRun;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/** Who has used some allocations in the last 30 days. */
final class RecentUse implements Consumer<CountedRun> {
    private record Runs(UsageKey key, String qos) {}

    private final Ledger ledger;
    private final List<LiveAllocation> allocations;
    private final Period lately;
    private final Map<Runs, List<LiveAllocation>> countedAgainst = new HashMap<>();
    private final Map<String, Map<NetId, Long>> seconds = new HashMap<>();

    RecentUse(Ledger ledger, List<LiveAllocation> allocations) {
        this.ledger = ledger;
        this.allocations = allocations;
        this.lately = new Period(
                ledger.period().last().minusDays(AllocationBook.PACE_DAYS - 1L),
                ledger.period().last());
    }

    @Override
    public void accept(CountedRun run) {
        String qos = run.run().qos();
        for (LiveAllocation live : countedAgainst.computeIfAbsent(
                new Runs(run.key(), qos),
                absent -> allocations.stream()
                        .filter(each -> each.counts(run.key(), qos, ledger))
                        .toList())) {
            Period days = new Period(live.firstDay().filter(lately::contains).orElse(lately.first()), lately.last());
            run.within(days, ledger.rules())
                    .map(live::secondsOf)
                    .filter(used -> used > 0)
                    .ifPresent(used -> seconds.computeIfAbsent(live.id(), absent -> new HashMap<>())
                            .merge(run.key().netid(), used, Long::sum));
        }
    }

    /** Each person's seconds, largest first. */
    List<Map.Entry<NetId, Long>> of(LiveAllocation live) {
        return seconds.getOrDefault(live.id(), Map.of()).entrySet().stream()
                .sorted(Map.Entry.<NetId, Long>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, NetId.ORDER))
                .toList();
    }
}
