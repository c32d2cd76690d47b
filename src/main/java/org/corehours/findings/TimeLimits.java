package org.corehours.findings;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.corehours.usage.CountedRun;
import org.corehours.usage.EndState;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** Compares the time limits that one person asked for on one partition with how long the runs lasted. */
final class TimeLimits {
    /** A workflow may give each job a limit of its own, so only this many of the longest limits are kept. */
    private static final int MOST_LIMITS = 50;

    private static final long ROUNDED_TO_SECONDS = 300;

    /** The limits are in rising order. Every run searches them, which takes longer in a map. */
    private long[] limits = new long[0];

    private Runs[] runs = new Runs[0];

    /** The runs that had one limit. */
    private static final class Runs {
        private long completed;
        private long cpuSeconds;
        private long longestEnded;
        private String longestId = "";
        private long longestRunning;
        private boolean anyInLatestMonth;

        /** A run that timed out needed more than it got, and a resized job lasted longer than any of its runs. */
        private boolean hasUnknownLength;

        void add(CountedRun counted) {
            Run run = counted.run();
            anyInLatestMonth |= counted.inLatestMonth() > 0;
            hasUnknownLength |= run.endState() == EndState.TIMEOUT || run.endState() == EndState.RESIZED;
            if (run.state().equalsIgnoreCase("COMPLETED")) {
                completed++;
                cpuSeconds += counted.part().amounts().cpu();
            }
            if (run.endState() == EndState.RUNNING) {
                longestRunning = Math.max(longestRunning, run.elapsed());
            } else if (run.elapsed() > longestEnded
                    || (run.elapsed() == longestEnded && run.id().compareTo(longestId) > 0)) {
                longestEnded = run.elapsed();
                longestId = run.id();
            }
        }

        /** Adds half to the longest run, and rounds up. */
        long enough() {
            return ROUNDED_TO_SECONDS * Math.max(1, (long) Math.ceil(1.5 * (double) longestEnded / ROUNDED_TO_SECONDS));
        }

        boolean needLessThan(long limit, Thresholds.LongLimits threshold, double months) {
            return !hasUnknownLength
                    && longestRunning <= longestEnded
                    && completed >= threshold.runs()
                    && (double) cpuSeconds >= 3600 * threshold.cpuHours() * months
                    && (double) longestEnded < threshold.below() * (double) limit
                    && enough() < limit;
        }
    }

    void add(CountedRun counted) {
        int at = Arrays.binarySearch(limits, counted.run().limit());
        if (at < 0) {
            at = -at - 1;
            limits = ArrayUtils.insert(at, limits, counted.run().limit());
            runs = ArrayUtils.insert(at, runs, new Runs());
        }
        runs[at].add(counted);
        // A limit that is dropped can never return, so the sums of the others are whole, in any order of the runs.
        if (limits.length > MOST_LIMITS) {
            limits = ArrayUtils.remove(limits, 0);
            runs = ArrayUtils.remove(runs, 0);
        }
    }

    /** Returns a finding for each limit that is far too long. {@code place} names the person and the partition. */
    Stream<Finding> findings(UsageKey place, Thresholds.LongLimits threshold, double months) {
        return IntStream.range(0, limits.length)
                .filter(at -> runs[at].needLessThan(limits[at], threshold, months))
                .mapToObj(at -> finding(place, limits[at], runs[at]));
    }

    private static Finding finding(UsageKey place, long limit, Runs runs) {
        long minutes = runs.enough() / 60;
        String time = (minutes < 1440 ? "" : minutes / 1440 + "-")
                + String.format(Locale.ROOT, "%02d:%02d:00", minutes / 60 % 24, minutes % 60);
        return new Finding(
                Finding.Kind.LONG_LIMITS,
                place.netid(),
                Verdict.percentUp((double) runs.longestEnded / (double) limit),
                false,
                (double) runs.cpuSeconds / 3600,
                0,
                100,
                List.of(),
                new Fix(Fix.Advice.SHORTER_LIMIT, minutes, 0, List.of(Fix.Option.TIME.set(time))),
                new Finding.Progress(
                        runs.anyInLatestMonth ? Finding.LatestMonth.NO_BETTER : Finding.LatestMonth.NO_SUCH_JOBS,
                        0,
                        false),
                Optional.of(new Finding.Limit(
                        place.cluster(), place.partition(), limit, runs.completed, runs.longestId, runs.longestEnded)));
    }
}
