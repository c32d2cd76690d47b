package org.corehours.batch.watch;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.corehours.alerts.AlertRenderer;
import org.corehours.alerts.Reader;
import org.corehours.alerts.RecentFindings;
import org.corehours.archive.Archive;
import org.corehours.batch.ChunkReader;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.JobValue;
import org.corehours.batch.StepFactory;
import org.corehours.batch.Workspace;
import org.corehours.batch.ingest.IngestFlowConfiguration;
import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.ingest.WantedDays;
import org.corehours.people.Directory;
import org.corehours.report.template.Templates;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.usage.Period;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that makes the daily alerts.  */
@Configuration(proxyBeanMethods = false)
@Import({IngestFlowConfiguration.class, CheckTasklet.class, PublishTasklet.class, AlertWriter.class})
public class WatchJobConfiguration {
    private static final int READERS_IN_CHUNK = 100;

    /** The records of the last week still change, so its days and today are listed each time. */
    private static final int DAYS_LISTED = 8;

    @Bean
    Job watchJob(
            StepFactory steps,
            Workspace workspace,
            Flow ingestFlow,
            Step check,
            Step store,
            Step publish,
            Step render,
            Step seal) {
        return steps.job(workspace.jobName())
                .start(ingestFlow)
                .next(check)
                .next(store)
                .next(publish)
                .next(render)
                .next(seal)
                .end()
                .build();
    }

    @Bean
    WantedDays wantedDays(ReportRequest request, Settings settings) {
        Period period = request.period();
        return new WantedDays(
                List.of(new Period(period.last().minusDays(DAYS_LISTED - 1L), period.last())),
                List.of(period),
                settings.alerts().findings() ? List.of(RecentFindings.daysIn(period)) : List.of(),
                new Period(request.today(), request.today()),
                Optional.empty());
    }

    @Bean
    JobValue<Watched> watched() {
        return new JobValue<>();
    }

    @Bean
    Step check(StepFactory steps, CheckTasklet tasklet) {
        return steps.tasklet("check", tasklet);
    }

    @Bean
    Step publish(StepFactory steps, PublishTasklet tasklet) {
        return steps.tasklet("publish", tasklet);
    }

    @Bean
    Step render(
            StepFactory steps,
            ReportRequest request,
            Settings settings,
            Host host,
            Templates templates,
            Directory directory,
            Supplier<Watched> watched,
            AlertWriter writer) {
        return steps.<Reader, AlertWriter.Rendered>chunks("render", READERS_IN_CHUNK)
                .reader(ChunkReader.ofList(() -> watched.get().readers()))
                .processor(reader -> new AlertWriter.Rendered(
                        reader,
                        new AlertRenderer(
                                        templates,
                                        settings,
                                        directory::nameOf,
                                        watched.get().recent(),
                                        request.countedUpTo(host.clock()))
                                .letter(reader)))
                .writer(writer)
                .build();
    }

    /** The rounds are stored first. If the process dies after that, the next one makes the same alerts. */
    @Bean
    Step seal(
            StepFactory steps,
            ReportRequest request,
            Archive archive,
            Supplier<Watched> watched,
            AlertWriter writer,
            Console console) {
        return steps.tasklet("seal", () -> {
            if (request.mode().isDurable()) {
                archive.watch().store(watched.get().rounds().all());
            }
            writer.seal();
            int messages = watched.get().readers().size();
            if (messages == 0) {
                console.note("No alert is due.");
            }
            return new CountingTasklet.Counts(messages, messages);
        });
    }
}
