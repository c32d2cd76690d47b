package org.corehours.batch.delivery;

import org.corehours.batch.Backlog;
import org.corehours.batch.ChunkReader;
import org.corehours.batch.ProgressListener;
import org.corehours.batch.StepFactory;
import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.mail.Dispatch;
import org.corehours.mail.Message;
import org.corehours.mail.Receipts;
import org.corehours.mail.Smtp;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.state.Database;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that sends what is pending in some sealed mailings. It reads nothing but the outbox. */
@Configuration(proxyBeanMethods = false)
@Import(ConcludeTasklet.class)
public class DeliveryJobConfiguration {
    private static final int MESSAGES_IN_CHUNK = 100;

    @Bean
    Job deliveryJob(StepFactory steps, ReportRequest request, Step send, Step conclude) {
        return steps.job(request.type() + "-delivery")
                .start(send)
                .next(conclude)
                .build();
    }

    @Bean
    Dispatch dispatch(ReportRequest request, Settings settings, Host host, Database database, Smtp server) {
        return new Dispatch(
                database,
                new Receipts(request.basePath().archive().receipts(), database),
                server,
                settings.mail(),
                request.type(),
                request.delivery().redirect(),
                host);
    }

    @Bean
    Step send(StepFactory steps, Dispatch dispatch, Backlog backlog, Console console) {
        // With mail.per-minute a chunk can take minutes, so the bar moves with each message and not with each chunk.
        ProgressListener<Message> progress = new ProgressListener<>(
                console, "Sending", () -> dispatch.due(backlog.mailings()).size(), message -> 0);
        return steps.<Message, Message>chunks("send", MESSAGES_IN_CHUNK)
                .reader(ChunkReader.ofList(() -> dispatch.due(backlog.mailings())))
                .writer(new SmtpWriter(dispatch, () -> progress.advance(1)))
                .listener(progress)
                .build();
    }

    @Bean
    Step conclude(StepFactory steps, ConcludeTasklet tasklet) {
        return steps.tasklet("conclude", tasklet);
    }
}
