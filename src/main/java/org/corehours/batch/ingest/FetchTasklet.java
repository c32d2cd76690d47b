package org.corehours.batch.ingest;

import java.util.List;
import org.corehours.batch.CountingTasklet;
import org.corehours.host.Warnings;
import org.corehours.ingest.ImportPlan;
import org.corehours.ingest.SacctExport;
import org.corehours.ingest.WantedDays;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;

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
