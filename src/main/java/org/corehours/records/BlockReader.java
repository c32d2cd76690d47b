package org.corehours.records;

import java.util.ArrayList;
import java.util.List;
import org.corehours.platform.StopSignal;
import org.jspecify.annotations.Nullable;

/** Cuts an export into blocks of records. One thread uses it, and any thread may then give a block to a {@link BlockParser}. */
public final class BlockReader implements AutoCloseable {

    private static final int BLOCK_BYTES = 1 << 17;

    private final ExportReader reader;
    private final StopSignal stop;

    /** Reading begins after so many records, which an earlier process has read. */
    public BlockReader(Export export, long recordsToSkip, StopSignal stop) {
        this.reader = new ExportReader(export.files(), export.format());
        this.stop = stop;
        for (long skipped = 0; skipped < recordsToSkip; ) {
            RecordBlock block = next(recordsToSkip - skipped);
            skipped += block == null
                    ? recordsToSkip
                    : block.jobs().stream().mapToLong(JobWithSteps::records).sum();
        }
    }

    /** Returns null at the end of the export. A job stays with its steps, so a block can slightly exceed {@code mostRecords}. */
    public @Nullable RecordBlock next(long mostRecords) {
        List<JobWithSteps> jobs = new ArrayList<>();
        long weight = 0;
        long records = 0;
        while (weight < BLOCK_BYTES && records < mostRecords) {
            stop.check();
            JobWithSteps entry = reader.next();
            if (entry == null) {
                break;
            }
            jobs.add(entry);
            records += entry.records();
            weight += entry.weight();
        }
        return jobs.isEmpty() ? null : new RecordBlock(jobs);
    }

    /** What only the whole export shows. It is complete once {@link #next} has returned null. */
    public ReadStatistics closingStatistics() {
        ReadStatistics statistics = new ReadStatistics();
        statistics.note(ReadStatistics.Oddity.JOINED_LINE, reader.joinedLines());
        return statistics;
    }

    @Override
    public void close() {
        reader.close();
    }
}
