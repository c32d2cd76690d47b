package org.corehours.batch.ingest;

import java.util.function.Supplier;
import org.corehours.sacct.BlockParser;
import org.corehours.sacct.JobBlock;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** Decodes the efficiencies in Jobstats payloads. */
record JobstatsProcessor(Supplier<BlockParser> parser) implements ItemProcessor<JobBlock, JobBlock> {
    @Override
    public JobBlock process(JobBlock block) {
        return parser.get().decode(block);
    }
}
