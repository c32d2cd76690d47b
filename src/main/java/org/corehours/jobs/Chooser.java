package org.corehours.jobs;

import java.time.ZoneId;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.corehours.billing.JobCosts;
import org.corehours.usage.CountedRun;

/** Chooses the runs that a query asks for, and gives each its sponsor and its cost. */
record Chooser(Query query, Census census, Optional<JobCosts> costs) {
    void select(CountedRun counted, BiConsumer<Census.Part, Optional<JobCosts.Cost>> selected) {
        if (query.states().match(counted.run())) {
            ZoneId zone = query.rules().zone();
            census.select(counted, part -> {
                Optional<JobCosts.Cost> cost = costs.flatMap(prices -> prices.of(
                        counted.run(),
                        part.days().startSecond(zone),
                        part.days().endSecond(zone),
                        census.hasBilling()));
                if (query.fund().isEmpty() || cost.isPresent()) {
                    selected.accept(part, cost);
                }
            });
        }
    }
}
