package org.corehours.sacct;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.corehours.host.Failure;
import org.corehours.host.StopSignal;
import org.corehours.sacct.text.Rejection;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.jspecify.annotations.Nullable;

/**
 * Turns an export into typed runs, and all code that reads runs uses it. One thread calls {@link #nextBlock}, any
 * thread passes the block through the {@link #parser}, and the first thread calls {@link #account} for the results in
 * order. {@link #finish} delivers the repeated runs.
 */
public final class JobSource implements AutoCloseable {
    private static final int BLOCK_BYTES = 1 << 17;

    private final ExportReader reader;
    private final BlockParser parser;
    private final RepeatMerger repeats;
    private final RepeatIndex index;
    private final ReadStatistics statistics;
    private final long resumeAfter;

    private final StopSignal stop;
    private long position;

    /** Reading continues after the records that the statistics have already counted. */
    public JobSource(
            Export export, RepeatIndex index, CountingRules rules, ReadStatistics statistics, StopSignal stop) {
        this.reader = new ExportReader(export.files(), export.format());
        this.parser = new BlockParser(export.format(), index, rules);
        this.repeats = new RepeatMerger(export.format().zone());
        this.index = index;
        this.statistics = statistics;
        this.resumeAfter = statistics.read();

        this.stop = stop;
    }

    /** Reads a whole export once. */
    public static ReadStatistics readAll(
            Export export,
            CountingRules rules,
            StopSignal stop,
            Consumer<CountedRun> sink,
            Consumer<Rejection> rejected) {
        return new JobScan(export, rules, stop).read(sink, rejected);
    }

    public BlockParser parser() {
        return parser;
    }

    /**
     * Returns null at the end of the export. A job stays with its steps, so a block can slightly exceed
     * {@code mostRecords}.
     */
    public @Nullable RecordBlock nextBlock(int mostRecords) {
        if (statistics.isComplete()) {
            return null;
        }
        RecordBlock replayed = gather(resumeAfter, true);
        RecordBlock block = replayed.jobs().isEmpty() ? gather(position + mostRecords, false) : replayed;
        return block.jobs().isEmpty() ? null : block;
    }

    private RecordBlock gather(long goal, boolean replayed) {
        List<JobWithSteps> jobs = new ArrayList<>();
        BitSet exactCopies = new BitSet();
        long weight = 0;
        while (weight < BLOCK_BYTES && position < goal) {
            stop.check();
            JobWithSteps entry = reader.next();
            if (entry == null) {
                break;
            }
            boolean exactCopy = index.isExactCopy(position);
            position += entry.records();
            if (!replayed || (!exactCopy && entry.job() != null && parser.isRepeated(entry.job()))) {
                exactCopies.set(jobs.size(), exactCopy);
                jobs.add(entry);
                weight += entry.weight();
            }
        }
        return new RecordBlock(jobs, exactCopies, replayed);
    }

    /** Counts the block's records, and keeps its repeated runs for merging. The caller must take the other runs. */
    public void account(RunBlock block) {
        statistics.add(block.statistics());
        block.repeated().forEach(repeats::add);
    }

    /**
     * This method is called after the last block. It merges the copies of each repeated run, and passes the run to the
     * sink.
     */
    public void finish(Consumer<CountedRun> sink) {
        if (statistics.isComplete()) {
            return;
        }
        if (position != index.records()) {
            throw Failure.badInput("the input changed while it was being read; run again once it is complete");
        }
        statistics.count(RecordOutcome.DUPLICATE, repeats.drain(job -> parser.normalise(job, statistics, sink)));
        statistics.note(ReadStatistics.Oddity.JOINED_LINE, reader.joinedLines());
        statistics.complete();
    }

    @Override
    public void close() {
        reader.close();
    }
}
