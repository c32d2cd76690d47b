package org.corehours.records.store;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.corehours.records.store.RunTimes.Doubt;
import org.corehours.records.store.RunTimes.Progress;
import org.corehours.usage.Footprint;
import org.corehours.usage.Measurement;
import org.corehours.usage.NetId;
import org.corehours.usage.Placement;
import org.corehours.usage.SharedGpus;

/** Records of one run, as exports with different columns give them. */
final class Records {
    static final long SUBMIT = second("2024-11-10T09:58:20");
    static final long START = second("2024-11-10T10:00:37");
    static final long END = second("2024-11-10T12:00:41");

    static final RunNames NAMES = names("alder", "12_3", "15", "COMPLETED");
    static final RunTimes TIMES = times(SUBMIT, START, END, Progress.ENDED);
    static final Held HELD =
            new Held(8, 1, 3, new TreeMap<>(Map.of("", 2L, "a100", 1L)), 40, 1L << 34, SharedGpus.of(2, 0));
    static final Measurement JOBSTATS = new Measurement(
            new Measurement.Use(1234.5, 57_632),
            new Measurement.Use(0, 21_612),
            new Measurement.Use(1.5e21, 2e21),
            3e9,
            new Measurement.GpuCounts(3, 3, 0));

    /** It has every field. */
    static final RunRecord WHOLE = new RunRecord(
            NAMES, TIMES, HELD, new Placement("c[01,03]", "c01", 77), JOBSTATS, steps(true, 3, 28_816.25));

    private Records() {}

    static long second(String timeInUtc) {
        return Instant.parse(timeInUtc + "Z").getEpochSecond();
    }

    static RunNames names(String cluster, String id, String rawId, String state) {
        return new RunNames(cluster, id, rawId, NetId.of("ada"), "chem", "gpu", "normal", state, "");
    }

    /** A negative {@code submit} means that the export has no such column. */
    static RunTimes times(long submit, long start, long finish, Progress progress, Doubt... doubts) {
        return new RunTimes(
                submit,
                start,
                finish,
                finish - start,
                submit < 0 ? -1 : start - submit,
                86_400,
                progress,
                Set.of(doubts));
    }

    static StepSummary steps(boolean fetched, int count, double cpuSeconds) {
        return new StepSummary(
                fetched,
                count,
                cpuSeconds,
                cpuSeconds < 0 ? 0 : 2e9,
                2e9,
                false,
                8,
                4.5,
                Footprint.NO_CEILING,
                true,
                Footprint.Spread.EVEN,
                0);
    }

    /** A record without steps, Jobstats and nodes. */
    static RunRecord of(RunNames names, RunTimes times) {
        return new RunRecord(names, times, HELD, new Placement("", "", 0), null, StepSummary.NONE);
    }

    static RunRecord of(RunTimes times) {
        return of(names("alder", "12_3", "15", times.isOpen() ? "RUNNING" : "COMPLETED"), times);
    }

    /** The same times after a spreadsheet has dropped their seconds. */
    static RunTimes withoutSeconds(RunTimes times) {
        return times(times.submit() / 60 * 60, times.start() / 60 * 60, times.finish() / 60 * 60, times.progress());
    }
}
