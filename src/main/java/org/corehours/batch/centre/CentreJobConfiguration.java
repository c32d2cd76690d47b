package org.corehours.batch.centre;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.JobValue;
import org.corehours.batch.StepFactory;
import org.corehours.batch.Workspace;
import org.corehours.batch.ingest.IngestFlowConfiguration;
import org.corehours.batch.ingest.RunImport;
import org.corehours.centre.Capacities;
import org.corehours.ingest.ExportTotals;
import org.corehours.ingest.WantedDays;
import org.corehours.ledger.Ledger;
import org.corehours.mailing.NewMailing;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.LedgerChecks;
import org.corehours.safeguard.Objection;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that makes the centre's report. It marks the days that it lacks. */
@Configuration(proxyBeanMethods = false)
@Import({IngestFlowConfiguration.class, CapacityTasklet.class, PageTasklet.class})
public class CentreJobConfiguration {
    @Bean
    Job centreJob(
            StepFactory steps,
            Workspace workspace,
            Flow ingestFlow,
            Step guard,
            Step store,
            Step capacity,
            Step page,
            Step seal) {
        return steps.job(workspace.jobName())
                .start(ingestFlow)
                .next(guard)
                .next(store)
                .next(capacity)
                .next(page)
                .next(seal)
                .end()
                .build();
    }

    @Bean
    WantedDays wantedDays(ReportRequest request) {
        return WantedDays.ofReport(request.period());
    }

    @Bean
    JobValue<Capacities> capacities() {
        return new JobValue<>();
    }

    @Bean
    Step guard(
            StepFactory steps,
            Guard safeguards,
            LedgerChecks checks,
            RunImport imported,
            Supplier<Ledger> ledger,
            Supplier<ExportTotals> totals) {
        return steps.tasklet("guard", () -> {
            List<Objection> objections = new ArrayList<>(checks.apply(ledger.get(), totals.get()));
            objections.addAll(Objection.toFalls(imported.runs().falls()));
            safeguards.enforce(objections);
            return new CountingTasklet.Counts(ledger.get().table().rows().size(), objections.size());
        });
    }

    @Bean
    Step capacity(StepFactory steps, CapacityTasklet tasklet) {
        return steps.tasklet("capacity", tasklet);
    }

    @Bean
    Step page(StepFactory steps, PageTasklet tasklet) {
        return steps.tasklet("page", tasklet);
    }

    @Bean
    Step seal(StepFactory steps, NewMailing mailing) {
        return steps.tasklet("seal", () -> {
            mailing.seal(Optional.empty());
            return new CountingTasklet.Counts(0, mailing.isOpen() ? 1 : 0);
        });
    }
}
