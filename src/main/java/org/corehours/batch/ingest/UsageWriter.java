package org.corehours.batch.ingest;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.corehours.sacct.RunBlock;
import org.corehours.usage.RunCollector;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.core.task.AsyncTaskExecutor;

/** Hands each run to every collector, and notes the records that were rejected. */
record UsageWriter(Ingest ingest, AsyncTaskExecutor pool) implements ItemWriter<RunBlock> {
    @Override
    public void write(Chunk<? extends RunBlock> blocks) {
        // Batch leaves the pool idle while a chunk is written, so all collectors but the first work there.
        List<RunCollector> collectors = ingest.get().collectors();
        List<CompletableFuture<Void>> others = collectors.stream()
                .skip(1)
                .map(collector -> pool.submitCompletable(() -> collect(blocks, collector)))
                .toList();
        collect(blocks, collectors.get(0));
        for (RunBlock block : blocks) {
            ingest.source().account(block);
            block.rejections().forEach(rejection -> ingest.rejected().add(rejection.toString()));
        }
        others.forEach(CompletableFuture::join);
    }

    private static void collect(Chunk<? extends RunBlock> blocks, RunCollector collector) {
        blocks.getItems().forEach(block -> block.runs().forEach(collector::add));
    }
}
