package org.corehours.batch.reports;

import java.time.YearMonth;
import java.util.function.Supplier;
import org.corehours.batch.ChunkReader;
import org.corehours.batch.JobValue;
import org.corehours.batch.StepFactory;
import org.corehours.batch.Workspace;
import org.corehours.batch.ingest.IngestFlowConfiguration;
import org.corehours.host.Warnings;
import org.corehours.ingest.WantedDays;
import org.corehours.mailing.Revision;
import org.corehours.report.data.Audience;
import org.corehours.report.data.Recipient;
import org.corehours.report.data.ReportData;
import org.corehours.report.template.ReportRenderer;
import org.corehours.report.template.SiteNotices;
import org.corehours.report.template.Templates;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.usage.UsageRow;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.support.CompositeItemWriter;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.AsyncTaskExecutor;

/** The job that archives a period and renders its reports. A dry run is the same job on an in-memory database. */
@Configuration(proxyBeanMethods = false)
@Import({
    IngestFlowConfiguration.class,
    FiguresTasklet.class,
    GuardTasklet.class,
    TablePublisher.class,
    DebugScriptsTasklet.class,
    SbatchTemplatesTasklet.class,
    Outlets.class,
    SealTasklet.class
})
public class ReportsJobConfiguration {
    private static final int ROWS_IN_CHUNK = 10_000;
    private static final int REPORTS_IN_CHUNK = 50;

    @Bean
    Job reportsJob(
            StepFactory steps,
            Workspace workspace,
            Flow ingestFlow,
            Step figures,
            Step guard,
            Step store,
            Step archive,
            Step debugScripts,
            Step sbatchTemplates,
            Step render,
            Step seal) {
        return steps.job(workspace.jobName())
                .start(ingestFlow)
                .next(figures)
                .next(guard)
                .next(store)
                .next(archive)
                .next(debugScripts)
                .next(sbatchTemplates)
                .next(render)
                .next(seal)
                .end()
                .build();
    }

    @Bean
    WantedDays wantedDays(ReportRequest request) {
        return WantedDays.ofReport(request.period());
    }

    @Bean
    JobValue<ReportData> reportData() {
        return new JobValue<>();
    }

    @Bean
    ReportRenderer renderer(
            ReportRequest request, Settings settings, Templates templates, Revision revision, Warnings warnings) {
        SiteNotices notices = new SiteNotices(request.basePath().notices());
        notices.misnamed().forEach(warnings::add);
        // A rehearsal has no earlier mailing to correct, and still shows what a correction would look like.
        boolean corrected = revision.isMarkedCorrected() || request.delivery().reissue();
        return new ReportRenderer(
                Audience.of(request.type()),
                templates,
                settings,
                request.rules(),
                corrected,
                request.delivery().note(),
                notices.of(YearMonth.from(request.today()), request.type()));
    }

    @Bean
    Step figures(StepFactory steps, FiguresTasklet tasklet) {
        return steps.tasklet("figures", tasklet);
    }

    @Bean
    Step guard(StepFactory steps, GuardTasklet tasklet) {
        return steps.tasklet("guard", tasklet);
    }

    @Bean
    Step archive(StepFactory steps, Supplier<ReportData> data, Workspace workspace, TablePublisher publisher) {
        return steps.<UsageRow, UsageRow>chunks("archive", ROWS_IN_CHUNK)
                .reader(ChunkReader.ofList(() -> data.get().table().rows()).finishedBy(publisher::putInPlace))
                .writer(new UsageCsvWriter(workspace.table()))
                .build();
    }

    @Bean
    Step debugScripts(StepFactory steps, DebugScriptsTasklet tasklet) {
        return steps.tasklet("debug-scripts", tasklet);
    }

    @Bean
    Step sbatchTemplates(StepFactory steps, SbatchTemplatesTasklet tasklet) {
        return steps.tasklet("sbatch-templates", tasklet);
    }

    /** The reports are rendered on the pool. They are written on this thread, in their order. */
    @Bean
    Step render(
            StepFactory steps,
            Outlets outlets,
            ReportRenderer renderer,
            Supplier<ReportData> data,
            AsyncTaskExecutor workerPool) {
        return steps.<Recipient, RenderedReport>chunks("render", REPORTS_IN_CHUNK)
                .reader(ChunkReader.ofList(outlets::recipients))
                .processor(new ReportProcessor(renderer, data))
                .taskExecutor(workerPool)
                .writer(new CompositeItemWriter<>(outlets.writers()))
                .listener(outlets.progress())
                .build();
    }

    @Bean
    Step seal(StepFactory steps, SealTasklet tasklet) {
        return steps.tasklet("seal", tasklet);
    }
}
