package org.corehours.billing;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationSources;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.launch.StepFactory;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.SponsorRule;
import org.corehours.ledger.ingest.IngestFlowConfiguration;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.ledger.ingest.StoreTasklet;
import org.corehours.ledger.ingest.WantedDays;
import org.corehours.mail.MailingConfiguration;
import org.corehours.settings.Settings;
import org.corehours.usage.Period;
import org.corehours.usage.SharedGpuHours;
import org.corehours.usage.UsageByKind;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that makes a month's bill, and closes it if that was asked for. */
@Configuration(proxyBeanMethods = false)
@Import({
    IngestFlowConfiguration.class,
    MailingConfiguration.class,
    AllocationSources.class,
    BillSources.class,
    PeriodCharges.class,
    BillDrafter.class,
    BillPublisher.class,
    CloseTasklet.class
})
class BillJobConfiguration {

    /** The records of so many months before the bill's are listed again, in case some have come late or changed. */
    private static final int EARLIER_MONTHS_LISTED = 2;

    @Bean
    Job billJob(StepFactory steps, Flow ingestFlow, ObjectProvider<Ledger> ledger, ObjectProvider<Bill> bill) {
        return steps.job()
                .start(ingestFlow)
                .next(steps.tasklet(
                        "draft",
                        () -> new CountingTasklet.Counts(
                                ledger.getObject().table().rows().size(),
                                bill.getObject().lines().size())))
                .next(steps.tasklet("store", StoreTasklet.class))
                .next(steps.tasklet("close", CloseTasklet.class))
                .end()
                .build();
    }

    /** A bill shows no efficiency, so it needs no steps. */
    @Bean
    WantedDays wantedDays(Request request, BillTask bill, BillSources sources, AllocationSources allocations) {
        Period month = request.period();
        List<Period> priced = Stream.concat(
                        Stream.of(month), bill.corrected().stream().map(each -> Period.monthFrom(each.atDay(1))))
                .toList();
        Period lately = new Period(month.first().minusMonths(EARLIER_MONTHS_LISTED), month.last());
        Stream<Period> forRefunds = sources.mayLackRunsFor(bill.month()).map(each -> Period.monthFrom(each.atDay(1)));
        return new WantedDays(
                Stream.of(Stream.of(lately), priced.stream(), forRefunds)
                        .flatMap(Function.identity())
                        .toList(),
                priced,
                List.of(),
                allocations.earliestStart(month),
                sources.closed.months().stream().findFirst().map(first -> first.atDay(1)),
                !request.forced().contains(Safeguard.GAP));
    }

    @Bean
    RunTotals.Wanted collectors(Settings settings) {
        return (rules, sponsorChanges) -> List.of(
                new UsageByKind(rules, settings.get(BillingSettings.class).selectsByKind()), new SharedGpuHours(rules));
    }

    @Bean
    SponsorRule sponsorRule(Request request) {
        return SponsorRule.lookingBack(SponsorRule.Recorder.BILL, request);
    }

    @Bean
    @JobScoped
    Bill draft(BillDrafter drafter) {
        return drafter.draft();
    }
}
