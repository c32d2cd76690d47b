package org.corehours.batch.ingest;

import java.util.function.Supplier;
import org.corehours.sacct.JobSource;
import org.corehours.sacct.RecordBlock;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemReader;

/** Cuts the export into blocks of records, beginning after the records that the totals already hold. */
record RecordBlockReader(Supplier<JobSource> source, int chunkRecords) implements ItemReader<RecordBlock> {
    /** Each chunk costs a commit and a pause of the pool. The progress bar moves once for each chunk. */
    private static final int MOST_BLOCKS_IN_CHUNK = 200;

    private static final int MOST_RECORDS_IN_BLOCK = 1000;

    /** A checkpoint can come only at the end of a chunk. */
    int blocksInChunk() {
        return Math.max(1, Math.min(MOST_BLOCKS_IN_CHUNK, chunkRecords / MOST_RECORDS_IN_BLOCK));
    }

    @Override
    public @Nullable RecordBlock read() {
        return source.get().nextBlock(Math.min(MOST_RECORDS_IN_BLOCK, chunkRecords));
    }
}
