package org.corehours.reports.centre;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Guard;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Objection;
import org.corehours.launch.Request;
import org.corehours.launch.StepFactory;
import org.corehours.ledger.SponsorRule;
import org.corehours.ledger.ingest.LedgerChecks;
import org.corehours.ledger.ingest.StoreTasklet;
import org.corehours.mail.NewMailing;
import org.corehours.reports.ReportsConfiguration;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that makes the centre's report. It marks the days that it lacks. */
@Configuration(proxyBeanMethods = false)
@Import({ReportsConfiguration.class, CapacitySource.class, PageTasklet.class})
class CentreJobConfiguration {

    @Bean
    Job centreJob(
            StepFactory steps,
            Flow ingestFlow,
            Guard guard,
            ObjectProvider<LedgerChecks> checks,
            ObjectProvider<Capacities> capacities,
            NewMailing mailing) {
        return steps.job()
                .start(ingestFlow)
                .next(steps.tasklet("guard", () -> enforce(guard, checks.getObject())))
                .next(steps.tasklet("store", StoreTasklet.class))
                .next(steps.tasklet("capacity", () -> countsOf(capacities.getObject())))
                .next(steps.tasklet("page", PageTasklet.class))
                .next(steps.tasklet("seal", () -> seal(mailing)))
                .end()
                .build();
    }

    @Bean
    SponsorRule sponsorRule(Request request) {
        return SponsorRule.lookingBack(SponsorRule.Recorder.OTHER, request);
    }

    @Bean
    @JobScoped
    Capacities capacities(CapacitySource source) {
        return source.ask();
    }

    private static CountingTasklet.Counts enforce(Guard guard, LedgerChecks checks) {
        List<Objection> objections = new ArrayList<>(checks.toPeople());
        objections.addAll(checks.toShortfalls());
        guard.enforce(objections);
        return new CountingTasklet.Counts(checks.ledger().table().rows().size(), objections.size());
    }

    private static CountingTasklet.Counts countsOf(Capacities capacities) {
        return new CountingTasklet.Counts(
                capacities.byMonth().size(), capacities.byMonth().size());
    }

    private static CountingTasklet.Counts seal(NewMailing mailing) {
        mailing.seal(Optional.empty());
        return new CountingTasklet.Counts(0, mailing.isOpen() ? 1 : 0);
    }
}
