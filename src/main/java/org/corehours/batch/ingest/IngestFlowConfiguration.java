package org.corehours.batch.ingest;

import org.corehours.batch.ChunkReader;
import org.corehours.batch.ProgressListener;
import org.corehours.batch.StepFactory;
import org.corehours.host.Console;
import org.corehours.ingest.ImportPlan;
import org.corehours.ingest.StagedBlock;
import org.corehours.people.Directory;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.BlockParser;
import org.corehours.sacct.RecordBlock;
import org.corehours.safeguard.Guard;
import org.corehours.usage.UsageKey;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.AsyncTaskExecutor;

/**
 * The flow with which every job that reads runs begins. Its last step makes the {@link Ledger}. The job gives it the
 * {@link WantedDays}, and runs the step {@code store} once its safeguards have passed.
 */
@Configuration(proxyBeanMethods = false)
@Import({
    IngestValues.class,
    Input.class,
    FetchTasklet.class,
    RunImport.class,
    AddUpTasklet.class,
    Join.class,
    StoreTasklet.class
})
public class IngestFlowConfiguration {

    private static final int KEYS_IN_CHUNK = 10_000;

    @Bean
    Flow ingestFlow(
            StepFactory steps,
            FetchTasklet fetch,
            Step importListing,
            RunImport work,
            Step importSteps,
            AddUpTasklet addUp,
            Step join,
            Console console,
            Guard safeguards) {
        return new FlowBuilder<Flow>("ingest-flow")
                .start(steps.tasklet("fetch", fetch))
                .next(importListing)
                .next(steps.tasklet("fetch-steps", work::fetchSteps))
                .next(importSteps)
                .next(steps.tasklet("validate", () -> work.validate(console, safeguards)))
                .next(steps.tasklet("add-up", addUp))
                .next(join)
                .build();
    }

    @Bean
    BlockParser parser(ReportRequest request, ImportPlan plan) {
        return new BlockParser(request.input().format(), request.rules(), plan.listed());
    }

    @Bean
    Step importListing(
            StepFactory steps,
            RunImport work,
            BlockParser parser,
            ImportPlan plan,
            AsyncTaskExecutor workerPool,
            Console console) {
        return importing(
                steps.chunks("import", work.listing().blocksInChunk()),
                work.listing(),
                parser,
                plan,
                workerPool,
                console);
    }

    @Bean
    Step importSteps(
            StepFactory steps,
            RunImport work,
            BlockParser parser,
            ImportPlan plan,
            AsyncTaskExecutor workerPool,
            Console console) {
        return importing(
                steps.chunks("import-steps", work.steps().blocksInChunk()),
                work.steps(),
                parser,
                plan,
                workerPool,
                console);
    }

    /** The processor runs on the pool. Reading and writing stay on this thread, which is the only one that writes to H2. */
    private static Step importing(
            ChunkOrientedStepBuilder<RecordBlock, StagedBlock> step,
            Staging staging,
            BlockParser parser,
            ImportPlan plan,
            AsyncTaskExecutor pool,
            Console console) {
        return step.reader(staging)
                .processor(block -> StagedBlock.of(parser.decode(parser.parse(block)), plan))
                .taskExecutor(pool)
                .writer(staging::write)
                .listener(staging)
                .listener(new ProgressListener<StagedBlock>(
                        console,
                        "Reading jobs",
                        staging::total,
                        block -> block.statistics().read()))
                .build();
    }

    @Bean
    Step store(StepFactory steps, StoreTasklet tasklet) {
        return steps.tasklet("store", tasklet);
    }

    @Bean
    Step join(StepFactory steps, Join work, Directory directory) {
        return steps.<UsageKey, SponsoredKey>chunks("join", KEYS_IN_CHUNK)
                .reader(ChunkReader.ofList(work::keys).finishedBy(work::finish))
                .processor(new SponsorProcessor(directory))
                .writer(work)
                .build();
    }
}
