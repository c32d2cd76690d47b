package org.corehours.batch.ingest;

import java.util.function.Supplier;
import org.corehours.sacct.BlockParser;
import org.corehours.sacct.JobBlock;
import org.corehours.sacct.RecordBlock;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** Parses records into typed jobs, and rejects each record whose hours cannot be worked out. */
record JobRecordProcessor(Supplier<BlockParser> parser) implements ItemProcessor<RecordBlock, JobBlock> {
    @Override
    public JobBlock process(RecordBlock block) {
        return parser.get().parse(block);
    }
}
