package org.corehours.batch.ingest;

import java.util.function.Supplier;
import org.corehours.batch.ChunkReader;
import org.corehours.batch.StepFactory;
import org.corehours.people.Directory;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.BlockParser;
import org.corehours.sacct.RecordBlock;
import org.corehours.sacct.RunBlock;
import org.corehours.usage.UsageKey;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.support.CompositeItemProcessor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.AsyncTaskExecutor;

/** The flow with which every job that reads an export begins. Its last step makes the {@link Ledger}. */
@Configuration(proxyBeanMethods = false)
@Import({IngestValues.class, FetchTasklet.class, IndexTasklet.class, Ingest.class, ValidateTasklet.class, Join.class})
public class IngestFlowConfiguration {
    private static final int KEYS_IN_CHUNK = 10_000;

    @Bean
    Flow ingestFlow(Step fetch, Step index, Step ingest, Step validate, Step join) {
        return new FlowBuilder<Flow>("ingest-flow")
                .start(fetch)
                .next(index)
                .next(ingest)
                .next(validate)
                .next(join)
                .build();
    }

    @Bean
    Step fetch(StepFactory steps, FetchTasklet tasklet) {
        return steps.resumable().tasklet("fetch", tasklet);
    }

    @Bean
    Step index(StepFactory steps, IndexTasklet tasklet) {
        return steps.resumable().tasklet("index", tasklet);
    }

    /** The processors run on the pool. Reading and writing stay on this thread, which is the only one that writes to H2. */
    @Bean
    Step ingest(StepFactory steps, Ingest work, ReportRequest request, AsyncTaskExecutor workerPool) {
        RecordBlockReader blocks =
                new RecordBlockReader(work::source, request.input().chunkRecords());
        Supplier<BlockParser> parser = () -> work.source().parser();
        return steps.resumable().<RecordBlock, RunBlock>chunks("ingest", blocks.blocksInChunk()).stream(work)
                .reader(ChunkReader.of(blocks).finishedBy(work::finish))
                .processor(new CompositeItemProcessor<RecordBlock, RunBlock>(
                        new JobRecordProcessor(parser),
                        new JobstatsProcessor(parser),
                        new NormalisingProcessor(parser),
                        new SummingProcessor(work)))
                .taskExecutor(workerPool)
                .writer(new BlockWriter(work))
                .listener(work.progress())
                .build();
    }

    @Bean
    Step validate(StepFactory steps, ValidateTasklet tasklet) {
        return steps.tasklet("validate", tasklet);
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
