package org.corehours.records;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.records.store.CellStream;
import org.corehours.records.store.RunTimes;
import org.corehours.records.text.LiveExport;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;

/** Counts what happened to every record of an export, or of one block. */
@SuppressWarnings("EnumOrdinal") // Every record is counted here, and an EnumMap would box.
public final class ReadStatistics {

    private static final int REJECTIONS_QUOTED = 5;

    /** Something that gives a warning, although no hours are lost. */
    public enum Oddity {
        JOINED_LINE("lines joined to the record before them, as part of a job name or other text"),
        UNDECODABLE("Jobstats payloads that could not be decoded, whose hours still count"),
        IMPOSSIBLE("runs left out of the efficiencies, for using more than they held or a negative amount");

        private final String words;

        Oddity(String words) {
            this.words = words;
        }
    }

    private final long[] outcomes = new long[RecordOutcome.values().length];
    private final long[] oddities = new long[Oddity.values().length];

    private final List<String> firstRejections = new ArrayList<>();
    private long read;
    private long earliest = Instant.MAX.getEpochSecond();
    private long latest;

    public long read() {
        return read;
    }

    public long count(RecordOutcome outcome) {
        return outcomes[outcome.ordinal()];
    }

    /** Returns the number of records read, and then the number with each outcome. */
    public Map<String, Long> counts() {
        Map<String, Long> counts = new LinkedHashMap<>(Map.of("read", read));
        Stream.of(RecordOutcome.values()).forEach(outcome -> counts.put(outcome.toString(), count(outcome)));
        return counts;
    }

    public List<String> firstRejections() {
        return List.copyOf(firstRejections);
    }

    /** Keeps the first few of the rejections, for messages. */
    public void quote(Stream<String> rejections) {
        rejections.limit(REJECTIONS_QUOTED - (long) firstRejections.size()).forEachOrdered(firstRejections::add);
    }

    /** Whether every record that was read has its outcome. */
    public boolean addsUp() {
        return LongStream.of(outcomes).allMatch(records -> records >= 0)
                && LongStream.of(outcomes).sum() == read;
    }

    void countRead(int records) {
        read += records;
    }

    void count(RecordOutcome outcome, long records) {
        outcomes[outcome.ordinal()] += records;
    }

    public void note(Oddity oddity, long times) {
        oddities[oddity.ordinal()] += times;
    }

    /** A run counts as outside the period until {@link #settle} says otherwise, because its copies have not met yet. */
    void countRun(RunTimes times) {
        count(RecordOutcome.OUTSIDE_PERIOD, 1);
        earliest = Math.min(earliest, times.start());
        latest = Math.max(latest, times.finish());
    }

    /** Gives so many of the runs' records their final outcome. */
    public void settle(RecordOutcome outcome, long records) {
        count(RecordOutcome.OUTSIDE_PERIOD, -records);
        count(outcome, records);
    }

    /** How many records hold a run whose outcome is not settled. */
    public long unsettled() {
        return count(RecordOutcome.OUTSIDE_PERIOD);
    }

    public void add(ReadStatistics block) {
        read += block.read;
        Arrays.setAll(outcomes, i -> outcomes[i] + block.outcomes[i]);
        Arrays.setAll(oddities, i -> oddities[i] + block.oddities[i]);
        earliest = Math.min(earliest, block.earliest);
        latest = Math.max(latest, block.latest);
    }

    public void writeTo(CellStream.Sink out) {
        Stream.of(new long[] {read, earliest, latest}, outcomes, oddities)
                .flatMapToLong(LongStream::of)
                .forEachOrdered(out::whole);
    }

    public static ReadStatistics readFrom(CellStream.Source in) {
        ReadStatistics statistics = new ReadStatistics();
        statistics.read = in.whole();
        statistics.earliest = in.whole();
        statistics.latest = in.whole();
        Arrays.setAll(statistics.outcomes, i -> in.whole());
        Arrays.setAll(statistics.oddities, i -> in.whole());
        return statistics;
    }

    /** A daily command warns only of lost hours, because cron would mail the same oddities every day. */
    public List<String> warningsFor(MailingType type) {
        return type.isDaily() ? ofLostHours() : warnings();
    }

    private List<String> ofLostHours() {
        long rejected = count(RecordOutcome.REJECTED);
        return rejected > 0
                ? List.of("records rejected as unreadable, whose hours are missing: " + rejected)
                : List.of();
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(ofLostHours());
        for (Oddity oddity : Oddity.values()) {
            if (oddities[oddity.ordinal()] > 0) {
                warnings.add(oddity.words + ": " + oddities[oddity.ordinal()]);
            }
        }
        return warnings;
    }

    public void requireReadable(double mostRejected) {
        if ((double) count(RecordOutcome.REJECTED) > mostRejected * (double) read) {
            throw LiveExport.refusal(count(RecordOutcome.REJECTED) + " of " + read
                    + " records were rejected, more than safeguards.max-rejected allows (" + mostRejected + ")");
        }
        if (read > 0 && count(RecordOutcome.STEPS) == read) {
            throw LiveExport.refusal(
                    "the input holds only steps, such as 123.batch, and none of their jobs; the hours come from the jobs' own records");
        }
    }

    /** The refusal of an export that would give empty reports. */
    public Failure noRunIn(Period period, ZoneId zone, boolean exportedByHand, String advice) {
        String covered = latest < earliest
                ? "holds no job that ran"
                : "covers " + day(earliest, zone) + " to " + day(latest, zone);
        String cause = "no run falls in the period " + period.inDigits() + "; the input " + covered + ". " + advice;
        return exportedByHand ? LiveExport.refusal(cause) : Failure.badInput(cause);
    }

    private static LocalDate day(long second, ZoneId zone) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(second), zone);
    }
}
