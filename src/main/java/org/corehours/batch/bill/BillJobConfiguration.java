package org.corehours.batch.bill;

import org.corehours.batch.JobValue;
import org.corehours.batch.StepFactory;
import org.corehours.batch.Workspace;
import org.corehours.batch.ingest.IngestFlowConfiguration;
import org.corehours.bills.Bill;
import org.corehours.report.data.PeriodCharges;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that makes a month's bill, and closes it if that was asked for. */
@Configuration(proxyBeanMethods = false)
@Import({
    IngestFlowConfiguration.class,
    BillSources.class,
    EarlierJobs.class,
    PeriodCharges.class,
    DraftTasklet.class,
    BillPublisher.class,
    CloseTasklet.class
})
public class BillJobConfiguration {
    @Bean
    Job billJob(StepFactory steps, Workspace workspace, Flow ingestFlow, DraftTasklet draft, CloseTasklet close) {
        return steps.job(workspace.jobName())
                .start(ingestFlow)
                .next(steps.tasklet("draft", draft))
                .next(steps.tasklet("close", close))
                .end()
                .build();
    }

    @Bean
    JobValue<Bill> draftedBill() {
        return new JobValue<>();
    }
}
