package org.corehours.batch.ingest;

import java.util.function.Supplier;
import org.corehours.ingest.ExportTotals;
import org.corehours.sacct.RunBlock;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/**
 * Hands a block's runs to the collectors. That is done on the thread that parsed the runs, and not in the writer,
 * because runs that wait for the end of a chunk cost more in garbage collection and memory access than in adding up.
 */
record SummingProcessor(Supplier<ExportTotals> totals) implements ItemProcessor<RunBlock, RunBlock> {

    @Override
    public RunBlock process(RunBlock block) {
        totals.get().addAll(block.runs());
        return block.withoutRuns();
    }
}
