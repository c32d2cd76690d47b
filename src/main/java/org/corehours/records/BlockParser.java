package org.corehours.records;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.corehours.records.jobstats.Jobstats;
import org.corehours.records.store.RunTimes;
import org.corehours.records.text.Column;
import org.corehours.records.text.ExportFormat;
import org.corehours.records.text.Moment;
import org.corehours.records.text.RawRecord;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.Run;

/** Turns a block of records into runs in two passes. The passes are most of the work of reading, and any thread may do them. */
public final class BlockParser {

    private final Supplier<JobParser> parsers;
    private final Supplier<Jobstats> decoders = ThreadLocal.withInitial(Jobstats::new)::get;
    private final Days wanted;
    private final ZoneId zone;

    /** Only the runs that touch the {@code wanted} days have their Jobstats payloads decoded. */
    public BlockParser(ExportFormat format, CountingRules rules, Days wanted) {
        this.parsers = ThreadLocal.withInitial(() -> new JobParser(format, rules))::get;
        this.wanted = wanted;
        this.zone = format.zone();
    }

    /**
     * Parses the records' text into typed values. A record is rejected if its hours cannot be determined. The block is empty
     * afterwards, because Batch would otherwise keep its text in memory until the end of the chunk.
     */
    public JobBlock parse(RecordBlock records) {
        JobBlock block = new JobBlock(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ReadStatistics());
        for (JobWithSteps entry : records.jobs()) {
            block.statistics().countRead(entry.records());
            block.statistics().count(RecordOutcome.STEPS, (long) entry.steps().size() + entry.straySteps());
            if (entry.job() != null) {
                parse(entry.job(), entry.steps(), block);
            }
            block.rejections().addAll(entry.rejections());
        }
        records.jobs().clear();
        block.statistics().count(RecordOutcome.REJECTED, block.rejections().size());
        return block;
    }

    private void parse(RawRecord raw, List<RawRecord> steps, JobBlock block) {
        try {
            JobRecord job = parsers.get().parse(raw, steps);
            if (job == null) {
                block.statistics().count(RecordOutcome.NEVER_RAN, 1);
            } else {
                block.statistics().countRun(job.run().times());
                block.jobs().add(job);
                block.comments().add(raw.get(Column.ADMIN_COMMENT));
            }
        } catch (JobParser.Unreadable e) {
            block.rejections()
                    .add(raw.rejected(e.cause())
                            .between(
                                    Moment.parse(raw.get(Column.START), zone),
                                    Moment.parse(raw.get(Column.END), zone)));
        }
    }

    /** Decodes the Jobstats payloads of the runs that could be measured. */
    public JobBlock decode(JobBlock block) {
        List<JobRecord> decoded = new ArrayList<>(block.jobs().size());
        for (int at = 0; at < block.jobs().size(); at++) {
            JobRecord job = block.jobs().get(at);
            RunTimes times = job.run().times();
            boolean isWanted = times.elapsed() >= Run.SHORTEST_MEASURED && wanted.touches(times.start(), times.until());
            decoded.add(isWanted ? job.withJobstats(block.comments().get(at), decoders.get()) : job);
        }
        return new JobBlock(decoded, List.of(), block.rejections(), block.statistics());
    }
}
