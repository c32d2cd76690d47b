package org.corehours.reports.monthly;

import java.time.YearMonth;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.launch.StepFactory;
import org.corehours.launch.Workspace;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.SponsorRule;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.ledger.ingest.StoreTasklet;
import org.corehours.mail.Revision;
import org.corehours.mail.Templates;
import org.corehours.platform.Warnings;
import org.corehours.reports.ReportsConfiguration;
import org.corehours.settings.Settings;
import org.corehours.usage.UsageRow;
import org.springframework.batch.core.configuration.annotation.JobScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemStreamWriter;
import org.springframework.batch.infrastructure.item.support.CompositeItemWriter;
import org.springframework.batch.infrastructure.item.support.IteratorItemReader;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.AsyncTaskExecutor;

/**
 * The job that archives a period and renders its reports. A dry run is the same job on an in-memory database.
 *
 * <p>The import is committed only after the guard. The step archive writes the usage table into the workspace, and put-in-place
 * copies it to {@code --out} and the archive. The step render fills the outbox, and seal adds the digest and marks the mailing
 * as ready to send.
 */
@Configuration(proxyBeanMethods = false)
@Import({
    ReportsConfiguration.class,
    ReportDataBuilder.class,
    GuardTasklet.class,
    TablePublisher.class,
    DebugScriptsTasklet.class,
    SbatchTemplatesTasklet.class,
    Outlets.class,
    SealTasklet.class
})
class ReportsJobConfiguration {
    private static final int ROWS_IN_CHUNK = 10_000;
    private static final int REPORTS_IN_CHUNK = 50;

    /** The pool's threads are outside the job's scope, so each item brings its figures along. */
    private record Unrendered(ReportData data, Recipient recipient) {}

    @Bean
    Job reportsJob(StepFactory steps, Flow ingestFlow, ObjectProvider<ReportData> data, Step archive, Step render) {
        return steps.job()
                .start(ingestFlow)
                .next(steps.tasklet("figures", () -> countsOf(data.getObject())))
                .next(steps.tasklet("guard", GuardTasklet.class))
                .next(steps.tasklet("store", StoreTasklet.class))
                .next(archive)
                .next(steps.tasklet("put-in-place", TablePublisher.class))
                .next(steps.tasklet("debug-scripts", DebugScriptsTasklet.class))
                .next(steps.tasklet("sbatch-templates", SbatchTemplatesTasklet.class))
                .next(render)
                .next(steps.tasklet("seal", SealTasklet.class))
                .end()
                .build();
    }

    private static CountingTasklet.Counts countsOf(ReportData data) {
        return new CountingTasklet.Counts(
                data.table().rows().size(), data.recipients().size());
    }

    @Bean
    Audience audience(ReportsTask task) {
        return task.audience();
    }

    @Bean
    SponsorRule sponsorRule(ReportsTask task, Request request, Revision revision) {
        return task.sponsorRule(request, revision);
    }

    @Bean
    @JobScoped
    ReportData reportData(ReportDataBuilder builder, Ledger ledger, RunTotals totals, Revision revision) {
        return builder.build(ledger, totals, revision.earlierReaders());
    }

    @Bean
    ReportRenderer renderer(
            Audience audience,
            Request request,
            Settings settings,
            Templates templates,
            Revision revision,
            Warnings warnings) {
        SiteNotices notices = new SiteNotices(request.basePath().notices());
        notices.misnamed().forEach(warnings::add);
        // A rehearsal has no earlier mailing to correct, and still shows what a correction would look like.
        boolean corrected = revision.isMarkedCorrected() || request.delivery().reissue();
        return new ReportRenderer(
                audience,
                templates,
                settings,
                request.rules(),
                corrected,
                request.delivery().note(),
                notices.of(YearMonth.from(request.today()), request.type()));
    }

    @Bean
    Step archive(StepFactory steps, ItemReader<UsageRow> usageRows, Workspace workspace) {
        return steps.<UsageRow, UsageRow>chunks("archive", ROWS_IN_CHUNK)
                .reader(usageRows)
                .writer(new UsageCsvWriter(workspace.table()))
                .build();
    }

    @Bean
    @JobScope
    ItemReader<UsageRow> usageRows(ReportData data) {
        return new IteratorItemReader<>(data.table().rows());
    }

    /** The reports are rendered on the pool. They are written on this thread, in their order. */
    @Bean
    Step render(
            StepFactory steps,
            ItemReader<Unrendered> unrendered,
            ReportRenderer renderer,
            AsyncTaskExecutor workerPool,
            ItemStreamWriter<RenderedReport> reportWriter,
            Outlets outlets,
            ObjectProvider<ReportData> data) {
        return steps.<Unrendered, RenderedReport>chunks("render", REPORTS_IN_CHUNK)
                .reader(unrendered)
                .processor(item -> new RenderedReport(item.recipient, renderer.letter(item.data, item.recipient)))
                .taskExecutor(workerPool)
                .writer(reportWriter)
                .listener(outlets.progress(data::getObject))
                .build();
    }

    @Bean
    @JobScope
    ItemReader<Unrendered> unrendered(Outlets outlets, ReportData data) {
        return new IteratorItemReader<>(outlets.recipients(data).stream()
                .map(recipient -> new Unrendered(data, recipient))
                .toList());
    }

    @Bean
    @JobScope
    ItemStreamWriter<RenderedReport> reportWriter(Outlets outlets, ReportData data) {
        return new CompositeItemWriter<>(outlets.writers(data));
    }
}
