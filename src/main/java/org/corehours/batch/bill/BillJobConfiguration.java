package org.corehours.batch.bill;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.batch.JobValue;
import org.corehours.batch.StepFactory;
import org.corehours.batch.Workspace;
import org.corehours.batch.ingest.IngestFlowConfiguration;
import org.corehours.bills.Bill;
import org.corehours.ingest.WantedDays;
import org.corehours.report.data.PeriodCharges;
import org.corehours.request.BillRequest;
import org.corehours.request.ReportRequest;
import org.corehours.usage.Period;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that makes a month's bill, and closes it if that was asked for. */
@Configuration(proxyBeanMethods = false)
@Import({
    IngestFlowConfiguration.class,
    BillSources.class,
    PeriodCharges.class,
    DraftTasklet.class,
    BillPublisher.class,
    CloseTasklet.class
})
public class BillJobConfiguration {

    /** The records of so many months before the bill's are listed again, in case some have come late or changed. */
    private static final int EARLIER_MONTHS_LISTED = 2;

    @Bean
    Job billJob(
            StepFactory steps,
            Workspace workspace,
            Flow ingestFlow,
            DraftTasklet draft,
            Step store,
            CloseTasklet close) {
        return steps.job(workspace.jobName())
                .start(ingestFlow)
                .next(steps.tasklet("draft", draft))
                .next(store)
                .next(steps.tasklet("close", close))
                .end()
                .build();
    }

    /** A bill shows no efficiency, so it needs no steps. */
    @Bean
    WantedDays wantedDays(ReportRequest request, BillRequest bill, BillSources sources) {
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
                month,
                sources.closed.months().stream().findFirst().map(first -> first.atDay(1)));
    }

    @Bean
    JobValue<Bill> draftedBill() {
        return new JobValue<>();
    }
}
