package org.corehours.alerts;

import java.util.List;
import org.corehours.allocations.AllocationSources;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Invocation;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.launch.StepFactory;
import org.corehours.ledger.Archive;
import org.corehours.ledger.SponsorRule;
import org.corehours.ledger.ingest.IngestFlowConfiguration;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.ledger.ingest.StoreTasklet;
import org.corehours.ledger.ingest.WantedDays;
import org.corehours.mail.Templates;
import org.corehours.people.Directory;
import org.corehours.platform.Console;
import org.corehours.settings.Settings;
import org.springframework.batch.core.configuration.annotation.JobScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.support.IteratorItemReader;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that makes the daily alerts.  */
@Configuration(proxyBeanMethods = false)
@Import({
    IngestFlowConfiguration.class,
    Templates.class,
    AllocationSources.class,
    AlertFinder.class,
    PublishTasklet.class,
    AlertWriter.class
})
class WatchJobConfiguration {
    private static final int READERS_IN_CHUNK = 100;

    @Bean
    Job watchJob(StepFactory steps, Flow ingestFlow, ObjectProvider<Watched> watched, Step render, Step seal) {
        return steps.job()
                .start(ingestFlow)
                .next(steps.tasklet("check", () -> countsOf(watched.getObject())))
                .next(steps.tasklet("store", StoreTasklet.class))
                .next(steps.tasklet("publish", PublishTasklet.class))
                .next(render)
                .next(seal)
                .end()
                .build();
    }

    private static CountingTasklet.Counts countsOf(Watched watched) {
        return new CountingTasklet.Counts(
                watched.live().size(), watched.readers().size());
    }

    /** As a part of {@code daily}, it stores the new jobs' steps, so that a monthly mailing has few to ask for. */
    @Bean
    WantedDays wantedDays(Request request, Settings settings, AllocationSources allocations) {
        if (request.series().isPresent() && request.mode().isDurable()) {
            return allocations.wantedForToday(List.of(request.period()));
        }
        return allocations.wantedForToday(
                settings.get(AlertSettings.class).findings()
                        ? List.of(RecentFindings.daysIn(request.period()))
                        : List.of());
    }

    @Bean
    RunTotals.Wanted collectors() {
        return RunTotals.Wanted.NONE;
    }

    @Bean
    SponsorRule sponsorRule(Request request) {
        return SponsorRule.lookingBack(SponsorRule.Recorder.OTHER, request);
    }

    @Bean
    @JobScoped
    Watched watched(AlertFinder finder) {
        return finder.find();
    }

    @Bean
    Step render(
            StepFactory steps,
            ItemReader<Reader> readers,
            ItemProcessor<Reader, AlertWriter.Rendered> renderer,
            AlertWriter writer) {
        return steps.<Reader, AlertWriter.Rendered>chunks("render", READERS_IN_CHUNK)
                .reader(readers)
                .processor(renderer)
                .writer(writer)
                .build();
    }

    @Bean
    @JobScope
    ItemReader<Reader> readers(Watched watched) {
        return new IteratorItemReader<>(watched.readers());
    }

    @Bean
    @JobScope
    ItemProcessor<Reader, AlertWriter.Rendered> renderer(
            Invocation command, Templates templates, Directory directory, Watched watched) {
        AlertRenderer renderer = new AlertRenderer(
                templates,
                command.settings(),
                directory::nameOf,
                watched.recent(),
                command.request().countedUpTo(command.host().clock()));
        return reader -> new AlertWriter.Rendered(reader, renderer.letter(reader));
    }

    /** The rounds are stored first. If the process dies after that, the next one makes the same alerts. */
    @Bean
    Step seal(
            StepFactory steps,
            Request request,
            Archive archive,
            ObjectProvider<Watched> watched,
            AlertWriter writer,
            Console console) {
        return steps.tasklet("seal", () -> {
            if (request.mode().isDurable()) {
                WatchRecord.in(archive).store(watched.getObject().rounds().all());
            }
            writer.seal();
            int messages = watched.getObject().readers().size();
            if (messages == 0) {
                console.note("No alert is due.");
            }
            return new CountingTasklet.Counts(messages, messages);
        });
    }
}
