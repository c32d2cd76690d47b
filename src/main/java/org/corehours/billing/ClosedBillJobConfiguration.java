package org.corehours.billing;

import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.launch.StepFactory;
import org.corehours.ledger.Archive;
import org.corehours.mail.MailingConfiguration;
import org.corehours.people.Directory;
import org.corehours.platform.Failure;
import org.springframework.batch.core.job.Job;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job for a month that is closed already. It reads no jobs, and only shows or mails the stored bill. */
@Configuration(proxyBeanMethods = false)
@Import({Directory.class, MailingConfiguration.class, BillPublisher.class})
class ClosedBillJobConfiguration {
    @Bean
    Job closedBillJob(StepFactory steps, Archive archive, Request request, BillTask asked, BillPublisher publisher) {
        ClosedBills bills = ClosedBills.in(archive);
        return steps.job()
                .start(steps.tasklet("publish", () -> {
                    if (request.mode().isDurable()) {
                        new BillRegister(archive, request.basePath())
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
