package org.corehours.batch.ingest;

import org.corehours.sacct.RunBlock;
import org.corehours.usage.RunCollector;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Hands each run to every collector, and notes the records that were rejected. */
record UsageWriter(Ingest ingest) implements ItemWriter<RunBlock> {
    @Override
    public void write(Chunk<? extends RunBlock> blocks) {
        // Batch parses nothing while a chunk is written, so the collectors work side by side.
        ingest.get().collectors().parallelStream().forEach(collector -> collect(blocks, collector));
        for (RunBlock block : blocks) {
            ingest.source().account(block);
            block.rejections().forEach(rejection -> ingest.rejected().add(rejection.toString()));
        }
    }

    private static void collect(Chunk<? extends RunBlock> blocks, RunCollector collector) {
        blocks.getItems().forEach(block -> block.runs().forEach(collector::add));
    }
}
