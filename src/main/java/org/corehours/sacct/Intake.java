package org.corehours.sacct;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.corehours.usage.Period;
import org.corehours.usage.Rules;
import org.corehours.usage.Run;
import org.corehours.usage.Tally;

/** What has been made of an export so far: the totals, and an account of every record. */
public final class Intake {
    private static final int REJECTIONS_QUOTED = 5;

    private final Tally tally;
    private final Map<Fate, Long> fates = new EnumMap<>(Fate.class);
    private final List<String> firstRejections = new ArrayList<>();
    private long read;
    private long undecodable;
    private long joinedLines;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    public Intake(Rules rules) {
        this.tally = new Tally(rules);
    }

    public Tally tally() {
        return tally;
    }

    public long read() {
        return read;
    }

    public long count(Fate fate) {
        return fates.getOrDefault(fate, 0L);
    }

    public List<String> firstRejections() {
        return List.copyOf(firstRejections);
    }

    void countRead(int records) {
        read += records;
    }

    void count(Fate fate, long records) {
        if (records > 0) {
            fates.merge(fate, records, Long::sum);
        }
    }

    void countJoined(long lines) {
        joinedLines = lines;
    }

    void reject(Rejection rejection) {
        count(Fate.REJECTED, 1);
        if (firstRejections.size() < REJECTIONS_QUOTED) {
            firstRejections.add(rejection.toString());
        }
    }

    void add(JobRecord job) {
        Run run = job.run();
        earliest = Math.min(earliest, run.start());
        latest = Math.max(latest, run.finish());
        boolean counts = tally.concerns(run);
        if (counts) {
            tally.add(run, job.measurement());
            undecodable += job.undecodable() ? 1 : 0;
        }
        count(counts ? Fate.COUNTED : Fate.OUTSIDE_PERIOD, 1);
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        BiConsumer<Long, String> warn = (count, text) -> {
            if (count > 0) {
                warnings.add(text + ": " + count);
            }
        };
        warn.accept(count(Fate.REJECTED), "records rejected as unreadable, whose hours are missing");
        warn.accept(joinedLines, "lines joined to the record before them, as part of a job name or other text");
        warn.accept(undecodable, "Jobstats payloads that could not be decoded, whose hours still count");
        warn.accept(
                tally.impossibleMeasurements(),
                "runs left out of the efficiencies, for using more than they held or a negative amount");
        return warnings;
    }

    public void requireReadable(double mostRejected) {
        if ((double) count(Fate.REJECTED) > mostRejected * (double) read) {
            throw Sacct.unusable(count(Fate.REJECTED) + " of " + read
                    + " records were rejected, more than safeguards.max-rejected allows (" + mostRejected + ")");
        }
    }

    /** Refuses an export that would give wrong or empty reports. */
    public void requireUsable(double mostRejected) {
        requireReadable(mostRejected);
        if (count(Fate.COUNTED) == 0) {
            Period period = tally.rules().period();
            String covered =
                    latest < earliest ? "holds no job that ran" : "covers " + day(earliest) + " to " + day(latest);
            throw Sacct.unusable("no run falls in the period " + period.first() + " to " + period.last()
                    + "; the input " + covered + ". Choose the period with --start and --end");
        }
    }

    private LocalDate day(long second) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(second), tally.rules().zone());
    }

    public void write(DataOutput out) throws IOException {
        for (long figure : new long[] {read, undecodable, joinedLines, earliest, latest}) {
            out.writeLong(figure);
        }
        for (Fate fate : Fate.values()) {
            out.writeLong(count(fate));
        }
        out.writeInt(firstRejections.size());
        for (String rejection : firstRejections) {
            out.writeUTF(rejection);
        }
        tally.write(out);
    }

    public static Intake read(DataInput in, Rules rules) throws IOException {
        Intake intake = new Intake(rules);
        intake.read = in.readLong();
        intake.undecodable = in.readLong();
        intake.joinedLines = in.readLong();
        intake.earliest = in.readLong();
        intake.latest = in.readLong();
        for (Fate fate : Fate.values()) {
            intake.count(fate, in.readLong());
        }
        for (int left = in.readInt(); left > 0; left--) {
            intake.firstRejections.add(in.readUTF());
        }
        intake.tally.read(in);
        return intake;
    }
}
