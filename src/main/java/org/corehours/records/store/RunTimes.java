package org.corehours.records.store;

import java.time.LocalDate;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.usage.Run;

/**
 * When a run ran. Times are epoch seconds, and a negative number means that the input lacks the value.
 *
 * @param finish the end, or the moment at which the run was last seen
 * @param elapsed the seconds that the run lasted, without any time suspended
 * @param waited the seconds from Eligible to Start
 * @param limit the time limit in seconds
 */
public record RunTimes(
        long submit,
        long start,
        long finish,
        long elapsed,
        long waited,
        long limit,
        Progress progress,
        Set<Doubt> doubts) {

    private static final long MINUTE = 60;
    private static final long DAY = 86_400;

    /** Whether the run has ended. That is not known if the input has neither State nor End. */
    public enum Progress {
        ENDED,
        RUNNING,
        UNKNOWN
    }

    /** A value that another record of the same run may know better. */
    public enum Doubt {
        /** The start is a midnight, so {@code sacct -T} may have cut the run there. */
        START,
        /** The end is the end of the period, so {@code sacct -T} may have cut the run there. */
        END,
        /** The input does not show whether the run was suspended. */
        SUSPENSION
    }

    public boolean hasEnded() {
        return progress == Progress.ENDED;
    }

    /** Whether the run was still going when it was last seen. */
    public boolean isOpen() {
        return progress == Progress.RUNNING;
    }

    /** The first second after the run, also if it is a runaway. It is always after the start. */
    public long reach() {
        return Math.max(start + 1, finish);
    }

    public boolean hasSubmit() {
        return submit >= 0;
    }

    /** The second record of a resized job may keep the first one's Start, and then begins at its Submit. */
    public long begin() {
        return Math.max(start, submit);
    }

    boolean isRunaway() {
        return isOpen() && limit > 0 && elapsed > limit + DAY;
    }

    /** The first second in which the run no longer counts. It is always after the start. */
    public long until() {
        return Math.max(start + 1, isRunaway() ? Run.endOfLimit(start, finish, elapsed, limit) : finish);
    }

    /** The day, in UTC, under which the run is stored. */
    public LocalDate day() {
        return dayOf(start);
    }

    /** The first second of the day under which runs are stored. */
    public static long startOf(LocalDate day) {
        return day.toEpochDay() * DAY;
    }

    public static LocalDate dayOf(long second) {
        return LocalDate.ofEpochDay(Math.floorDiv(second, DAY));
    }

    /** A spreadsheet drops the seconds of all times. */
    boolean lacksSeconds() {
        return start % MINUTE == 0 && (!hasSubmit() || submit % MINUTE == 0);
    }

    /**
     * Whether the other run began after this one had ended. A short run and its copy without seconds can look like that too, but then
     * both have the same length, or one has the length 0.
     */
    boolean isFollowedBy(RunTimes other) {
        return hasEnded()
                && finish <= other.begin()
                && elapsed != other.elapsed
                && Math.min(elapsed, other.elapsed) > 0;
    }

    /** Whether these times win over those of a later record. Of two records that have ended, the later one wins. */
    boolean isAheadOf(RunTimes later) {
        if (hasEnded() != later.hasEnded()) {
            return hasEnded();
        }
        boolean laterMayBeCut =
                later.doubts.contains(Doubt.END) || (doubts.contains(Doubt.START) && later.finish <= start);
        return finish > later.finish && (!hasEnded() || laterMayBeCut);
    }

    RunTimes completedBy(RunTimes other) {
        RunTimes best = withSecondsOf(other).withStartOf(other).withSuspensionOf(other);
        return new RunTimes(
                best.hasSubmit() ? best.submit : other.submit,
                best.start,
                best.finish,
                best.elapsed,
                best.waited >= 0 ? best.waited : other.waited,
                limit > 0 ? limit : other.limit,
                progress,
                best.doubts);
    }

    private RunTimes withSecondsOf(RunTimes other) {
        if (!lacksSeconds() || other.lacksSeconds() || Math.abs(start - other.start) >= MINUTE) {
            return this;
        }
        return Math.abs(finish - other.finish) < MINUTE
                ? other
                : new RunTimes(
                        other.submit,
                        other.start,
                        Math.max(finish, other.start),
                        elapsed,
                        other.waited,
                        limit,
                        progress,
                        doubts);
    }

    private RunTimes withStartOf(RunTimes other) {
        if (!doubts.contains(Doubt.START) || other.start >= start) {
            return this;
        }
        long suspended = Math.max(0, Math.max(finish - start - elapsed, other.finish - other.start - other.elapsed));
        Set<Doubt> left = other.doubts.contains(Doubt.START) ? doubts : without(Doubt.START);
        return new RunTimes(
                submit,
                other.start,
                finish,
                Math.max(0, finish - other.start - suspended),
                other.waited,
                limit,
                progress,
                left);
    }

    private RunTimes withSuspensionOf(RunTimes other) {
        boolean isSameSpan = start == other.start && (finish == other.finish || elapsed == other.elapsed);
        return isSameSpan && doubts.contains(Doubt.SUSPENSION) && !other.doubts.contains(Doubt.SUSPENSION)
                ? new RunTimes(
                        submit, start, other.finish, other.elapsed, waited, limit, progress, without(Doubt.SUSPENSION))
                : this;
    }

    private Set<Doubt> without(Doubt settled) {
        return doubts.stream().filter(doubt -> doubt != settled).collect(Collectors.toUnmodifiableSet());
    }
}
