package org.corehours.ledger.ingest;

import java.util.List;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Guard;
import org.corehours.launch.Objection;
import org.corehours.launch.Safeguard;
import org.corehours.platform.Warnings;

/** Asks whether sacct shows everyone's jobs, and then lists the plan's days. With {@code --input} there is nothing to fetch. */
record FetchTasklet(Input input, WantedDays wanted, ImportPlan plan, Guard guard, Warnings warnings)
        implements CountingTasklet {

    @Override
    public Counts run() {
        if (!input.callsSacct()) {
            return new Counts(input.listed().files().size(), 0);
        }
        input.sacct()
                .hiddenJobs(input::doubt)
                .ifPresent(reason -> guard.enforce(List.of(new Objection(Safeguard.PRIVATE_DATA, reason))));
        input.list(wanted.inOrderOfListing(plan), plan.listedWithSteps());
        SacctExport.remarksOn(input.listed()).forEach(warnings::add);
        return new Counts(input.listed().files().size(), input.listed().files().size());
    }
}
