package org.corehours.ledger.ingest;

import java.util.concurrent.ThreadPoolExecutor;
import org.corehours.launch.ProgressListener;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.launch.StepFactory;
import org.corehours.ledger.PeopleToday;
import org.corehours.people.Directory;
import org.corehours.platform.Console;
import org.corehours.platform.Host;
import org.corehours.records.BlockParser;
import org.corehours.records.RecordBlock;
import org.corehours.usage.UsageKey;
import org.springframework.batch.core.configuration.annotation.JobScope;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.support.IteratorItemReader;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * The flow with which every job that reads runs begins. After it, a step can take the {@link Ledger}. The job has three beans for
 * it: its {@link WantedDays}, its {@link RunTotals.Wanted} and its {@link SponsorRule}. The job runs the {@link StoreTasklet}
 * once its safeguards have passed.
 *
 * <p>These are its steps, each with what its read count and its write count stand for under {@code --verbose}:
 *
 * <ol>
 *   <li>fetch lists the days from sacct (files, calls).
 *   <li>import parses the records into a {@link Spool} (blocks, blocks).
 *   <li>fetch-steps asks by id for the steps that both the spool and the store lack (records, calls).
 *   <li>import-steps parses those jobs (blocks, blocks).
 *   <li>validate refuses an input that cannot be read (records, listed runs in the period).
 *   <li>add-up gives each run of the period to every collector (runs, keys).
 *   <li>join looks up today's sponsors (keys, keys).
 * </ol>
 */
@Configuration(proxyBeanMethods = false)
@Import({
    LedgerConfiguration.class,
    Input.class,
    FetchTasklet.class,
    RunImport.class,
    AddUpTasklet.class,
    SponsorsToday.class,
    StoreTasklet.class
})
public class IngestFlowConfiguration {

    private static final int KEYS_IN_CHUNK = 10_000;
    private static final int MOST_WORKER_THREADS = 8;

    @Bean
    Flow ingestFlow(StepFactory steps, Step importListing, RunImport work, Step importSteps, Step join) {
        return new FlowBuilder<Flow>("ingest-flow")
                .start(steps.tasklet("fetch", FetchTasklet.class))
                .next(importListing)
                .next(steps.tasklet("fetch-steps", work::fetchSteps))
                .next(importSteps)
                .next(steps.tasklet("validate", work::validate))
                .next(steps.tasklet("add-up", AddUpTasklet.class))
                .next(join)
                .build();
    }

    @Bean
    BlockParser parser(Request request, ImportPlan plan) {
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
    Step join(StepFactory steps, ItemReader<UsageKey> usageKeys, Directory directory, SponsorsToday sponsors) {
        return steps.<UsageKey, SponsorsToday.Found>chunks("join", KEYS_IN_CHUNK)
                .reader(usageKeys)
                .processor(key -> new SponsorsToday.Found(key, directory.sponsorOf(key)))
                .writer(sponsors)
                .build();
    }

    @Bean
    @JobScope
    ItemReader<UsageKey> usageKeys(Request request, Host host, Directory directory, LedgerSource.Sums sums) {
        directory.recall(sums.sponsors(), !request.forced().contains(Safeguard.SPONSORS));
        return new IteratorItemReader<>(PeopleToday.lookUpKeys(directory, sums.record(), sums.sponsors(), host.stop()));
    }

    /** When the pool's queue is full, the reading thread parses a block itself. That limits the text in memory. */
    @Bean
    ThreadPoolTaskExecutor workerPool() {
        int threads =
                Math.max(1, Math.min(MOST_WORKER_THREADS, Runtime.getRuntime().availableProcessors() - 1));
        ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
        pool.setCorePoolSize(threads);
        pool.setMaxPoolSize(threads);
        pool.setQueueCapacity(3 * threads);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        return pool;
    }
}
