package org.corehours.batch.ingest;

import java.util.function.Supplier;
import org.corehours.sacct.BlockParser;
import org.corehours.sacct.JobBlock;
import org.corehours.sacct.RunBlock;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** Names partitions as the site does, and clips each run to the period. */
record NormalisingProcessor(Supplier<BlockParser> parser) implements ItemProcessor<JobBlock, RunBlock> {
    @Override
    public RunBlock process(JobBlock block) {
        return parser.get().normalise(block);
    }
}
