package org.corehours.batch.ingest;

import org.corehours.sacct.RunBlock;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Takes the blocks in the order of the export, and notes their counts, their repeated runs and their rejected records. */
record BlockWriter(Ingest ingest) implements ItemWriter<RunBlock> {

    @Override
    public void write(Chunk<? extends RunBlock> blocks) {
        for (RunBlock block : blocks) {
            ingest.source().account(block);
            block.rejections().forEach(rejection -> ingest.rejected().add(rejection.toString()));
        }
    }
}
