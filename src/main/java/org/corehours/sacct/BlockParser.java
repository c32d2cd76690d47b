package org.corehours.sacct;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.corehours.jobstats.Jobstats;
import org.corehours.sacct.text.Column;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.sacct.text.RawRecord;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Run;
import org.corehours.usage.RunNormaliser;

/**
 * Turns a block of records into runs in three passes. The passes are most of the work of reading, and any thread may do
 * them.
 */
public final class BlockParser {
    private final Supplier<JobParser> parsers;
    private final Supplier<Jobstats> decoders = ThreadLocal.withInitial(Jobstats::new)::get;
    private final RepeatIndex index;
    private final RunNormaliser normaliser;

    BlockParser(ExportFormat format, RepeatIndex index, CountingRules rules) {
        this.parsers = ThreadLocal.withInitial(() -> new JobParser(format, rules.clusters()))::get;
        this.index = index;
        this.normaliser = new RunNormaliser(rules);
    }

    /**
     * Parses the records' text into typed values. A record is rejected if its hours cannot be determined. The block is
     * empty afterwards, because Batch would otherwise keep its text in memory until the end of the chunk.
     */
    public JobBlock parse(RecordBlock records) {
        JobBlock block = new JobBlock(new ArrayList<>(), new ArrayList<>(), new ReadStatistics());
        for (int i = 0; i < records.jobs().size(); i++) {
            JobWithSteps entry = records.jobs().get(i);
            block.statistics().countRead(entry.records());
            block.statistics().count(RecordOutcome.STEPS, (long) entry.steps().size() + entry.straySteps());
            if (entry.job() != null) {
                parse(entry.job(), entry.steps(), records.exactCopies().get(i), block);
            }
            block.rejections().addAll(entry.rejections());
        }
        records.jobs().clear();
        block.rejections().forEach(block.statistics()::reject);
        return records.replayed() ? new JobBlock(block.jobs(), List.of(), new ReadStatistics()) : block;
    }

    private void parse(RawRecord raw, List<RawRecord> steps, boolean exactCopy, JobBlock block) {
        try {
            JobRecord job = parsers.get().parse(raw, steps);
            if (job == null) {
                block.statistics().count(RecordOutcome.NEVER_RAN, 1);
            } else if (exactCopy) {
                block.statistics().count(RecordOutcome.DUPLICATE, 1);
            } else {
                block.jobs().add(new JobBlock.Job(job, raw.get(Column.ADMIN_COMMENT), isRepeated(raw)));
            }
        } catch (JobParser.Unreadable e) {
            block.rejections().add(raw.rejected(e.cause()));
        }
    }

    boolean isRepeated(RawRecord job) {
        return index.isRepeated(job, parsers.get());
    }

    /** Decodes the Jobstats payloads of the runs that could be measured. */
    public JobBlock decode(JobBlock block) {
        List<JobBlock.Job> decoded = new ArrayList<>(block.jobs().size());
        for (JobBlock.Job job : block.jobs()) {
            decoded.add(new JobBlock.Job(decode(job.record(), job.comment()), "", job.repeated()));
        }
        return new JobBlock(decoded, block.rejections(), block.statistics());
    }

    private JobRecord decode(JobRecord job, String comment) {
        return job.run().elapsed() >= Run.SHORTEST_MEASURED && normaliser.concerns(job.run())
                ? job.withJobstats(comment, decoders.get())
                : job;
    }

    /** Applies the period's rules, and sets the repeated runs aside. */
    public RunBlock normalise(JobBlock block) {
        RunBlock runs = new RunBlock(new ArrayList<>(), new ArrayList<>(), block.rejections(), block.statistics());
        for (JobBlock.Job job : block.jobs()) {
            if (job.repeated()) {
                runs.repeated().add(job.record());
            } else {
                normalise(job.record(), runs.statistics(), runs.runs()::add);
            }
        }
        return runs;
    }

    void normalise(JobRecord job, ReadStatistics statistics, Consumer<CountedRun> counted) {
        Run run = job.run();
        statistics.cover(run.start(), run.finish());
        if (!normaliser.concerns(run)) {
            statistics.count(RecordOutcome.OUTSIDE_PERIOD, 1);
            return;
        }
        Observation seen = Observation.of(job, normaliser);
        statistics.count(RecordOutcome.COUNTED, 1);
        statistics.note(ReadStatistics.Oddity.UNDECODABLE, job.undecodable() ? 1 : 0);
        statistics.note(ReadStatistics.Oddity.IMPOSSIBLE, normaliser.isImpossible(run, seen.measurement()) ? 1 : 0);
        counted.accept(normaliser.normalise(run, seen.measurement(), seen.footprint()));
    }
}
