package org.corehours.batch.bill;

import org.corehours.archive.ClosedBills;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.StepFactory;
import org.corehours.batch.Workspace;
import org.corehours.bills.Bill;
import org.corehours.host.Failure;
import org.corehours.mailing.NewMailing;
import org.corehours.people.Directory;
import org.corehours.request.BillRequest;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Safeguard;
import org.springframework.batch.core.job.Job;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job for a month that is closed already. It reads no jobs, and only shows or mails the stored bill. */
@Configuration(proxyBeanMethods = false)
@Import({Directory.class, NewMailing.class, BillPublisher.class})
public class ClosedBillJobConfiguration {
    @Bean
    Job closedBillJob(
            StepFactory steps, Workspace workspace, ReportRequest request, BillRequest asked, BillPublisher publisher) {
        ClosedBills bills = request.basePath().archive().bills();
        return steps.job(workspace.jobName())
                .start(steps.tasklet("publish", () -> {
                    if (request.mode().isDurable()) {
                        request.basePath()
                                .billRegister()
                                .update(request.forced().contains(Safeguard.STATE));
                    }
                    Bill bill = bills.find(asked.month())
                            .orElseThrow(() ->
                                    Failure.failed("the damaged bill for " + asked.month() + " has been set aside"));
                    if (request.mode().sends()) {
                        publisher.lookUpPeopleOn(bill);
                    }
                    publisher.publish(bill, bills.filesOf(bill), true);
                    return new CountingTasklet.Counts(bill.lines().size(), 0);
                }))
                .build();
    }
}
