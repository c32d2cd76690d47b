package org.corehours.mail;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.launch.JobScoped;
import org.corehours.launch.ProgressListener;
import org.corehours.launch.Request;
import org.corehours.launch.StepFactory;
import org.corehours.platform.Console;
import org.corehours.platform.Database;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.springframework.batch.core.configuration.annotation.JobScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.support.IteratorItemReader;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that sends what is pending in some sealed mailings. It reads nothing but the outbox. */
@Configuration(proxyBeanMethods = false)
@Import({Templates.class, ConcludeTasklet.class})
class DeliveryJobConfiguration {
    private static final int MESSAGES_IN_CHUNK = 100;

    /** The mailings whose pending messages are to be sent. */
    record Backlog(List<Mailing> mailings) {}

    /** This job resumes from the outbox alone, so each launch is an instance of its own. */
    static JobParametersBuilder parametersFor(List<Mailing> mailings) {
        return new JobParametersBuilder()
                .addString("launch", UUID.randomUUID().toString())
                .addString(
                        "mailings",
                        mailings.stream()
                                .map(mailing -> Long.toString(mailing.id()))
                                .collect(Collectors.joining(",")));
    }

    @Bean
    Job deliveryJob(StepFactory steps, Request request, Step send) {
        return steps.job(request.type() + "-delivery")
                .start(send)
                .next(steps.tasklet("conclude", ConcludeTasklet.class))
                .build();
    }

    @Bean
    @JobScoped
    Backlog backlog(@Value("#{jobParameters['mailings']}") String ids, Database database) {
        Map<String, Mailing> all = new MailingRepository(database)
                .all().stream().collect(Collectors.toMap(mailing -> Long.toString(mailing.id()), Function.identity()));
        return new Backlog(Stream.of(ids.split(",")).map(all::get).toList());
    }

    @Bean
    Smtp server(Settings settings, Host host) {
        return new Smtp(settings.get(MailSettings.class).server(), host.environment());
    }

    @Bean
    Dispatch dispatch(Request request, Settings settings, Host host, Database database, Smtp server) {
        return new Dispatch(
                database,
                new Receipts(request.basePath().receipts(), database),
                server,
                settings.get(MailSettings.class),
                request.type(),
                request.delivery().redirect(),
                host);
    }

    @Bean
    @JobScope
    ItemReader<Message> dueMessages(Dispatch dispatch, Backlog backlog) {
        return new IteratorItemReader<>(dispatch.due(backlog.mailings()));
    }

    /** Each message is journalled on its own, so a failed chunk undoes nothing. */
    @Bean
    Step send(
            StepFactory steps,
            ItemReader<Message> dueMessages,
            Dispatch dispatch,
            ObjectProvider<Backlog> backlog,
            Console console) {
        // With mail.per-minute a chunk can take minutes, so the bar moves with each message and not with each chunk.
        ProgressListener<Message> progress = new ProgressListener<>(
                console,
                "Sending",
                () -> dispatch.due(backlog.getObject().mailings()).size(),
                message -> 0);
        return steps.<Message, Message>chunks("send", MESSAGES_IN_CHUNK)
                .reader(dueMessages)
                .writer(chunk -> dispatch.send(List.copyOf(chunk.getItems()), () -> progress.advance(1)))
                .listener(progress)
                .build();
    }
}
