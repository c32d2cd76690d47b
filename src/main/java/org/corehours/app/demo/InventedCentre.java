package org.corehours.app.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.corehours.platform.Disk;
import org.corehours.platform.Resources;

/** Writes the base path of the demo: its settings, its hand-typed files and an export of its jobs. */
public final class InventedCentre {
    /** The demo's clock always shows this time, so its pages do not depend on the real date. */
    public static final ZonedDateTime NOW =
            LocalDate.of(2026, 12, 1).atTime(7, 0).atZone(ZoneId.of("America/New_York"));

    /** The centre's page shows one year, and compares it with the year before. */
    public static final int MONTHS = 24;

    /** This export has the jobs of the last two months, which is all that the monthly commands need beside the history. */
    public static final String RECENT_JOBS = "jobs.psv";

    /** This export is the same, but lacks one record. The bill that is closed with it is settled by the next one. */
    public static final String BEFORE_LATE_RECORD = "jobs-in-october.psv";

    public static final String EARLIER_JOBS = "earlier-jobs.psv";

    /** These settings have one wrong price, so the bill that is closed with them needs a correction. */
    public static final String MISTAKEN_SETTINGS = "site-in-october.yml";

    private static final long SEED = 1;

    private static final List<String> FILES = List.of(
            "site.yml",
            "people.csv",
            "storage.csv",
            "allocations.csv",
            "funds.csv",
            "notices/2026-12.txt",
            "index.html");

    private InventedCentre() {}

    /** Returns the id of a job that a node failure ended in the billed month. */
    public static String writeTo(Path folder) throws IOException {
        FILES.forEach(name -> Disk.write(folder.resolve(name), Resources.text("demo/" + name)));
        Disk.write(
                folder.resolve(MISTAKEN_SETTINGS),
                Resources.text("demo/site.yml").replace("gpu-hour: 0.20", "gpu-hour: 0.25"));
        YearMonth today = YearMonth.from(NOW);
        List<Batch> batches = Habit.readAll(today.minusMonths(MONTHS), today.minusMonths(1)).stream()
                .flatMap(habit -> Batch.allOf(habit, today, NOW.getZone(), SEED).stream())
                .toList();
        List<Job> jobs = Scheduler.run(batches, NOW.toInstant());
        long recently = NOW.minusMonths(2).withHour(0).toEpochSecond();
        List<Job> recent = jobs.stream().filter(job -> job.end() >= recently).toList();
        Job late = lateRecordIn(recent);
        Map.of(
                        RECENT_JOBS, recent,
                        BEFORE_LATE_RECORD,
                                recent.stream().filter(job -> !job.equals(late)).toList(),
                        EARLIER_JOBS,
                                jobs.stream()
                                        .filter(job -> job.end() < recently)
                                        .toList())
                .forEach((name, listed) -> Disk.write(folder.resolve(name), out -> SacctLines.write(listed, out)));
        List<Job> lost = jobs.stream()
                .filter(job -> job.state() == Job.State.NODE_FAIL
                        && job.start() > NOW.minusMonths(1).toEpochSecond())
                .toList();
        Disk.write(
                folder.resolve("adjustments.csv"),
                Resources.text("demo/adjustments.csv")
                        + lost.stream().map(InventedCentre::credit).collect(Collectors.joining()));
        return lost.get(0).id();
    }

    /** Chooses the largest of one group's jobs that ended before the billed month. */
    private static Job lateRecordIn(List<Job> recent) {
        long billedFrom = NOW.minusMonths(1).withHour(0).toEpochSecond();
        return recent.stream()
                .filter(job -> job.habit().account().equals("brightwater") && job.end() < billedFrom)
                .max(Comparator.comparingLong(
                        job -> job.elapsed() * job.habit().shape().cpus()))
                .orElseThrow();
    }

    /** Returns the row that credits a job in the billed month. */
    private static String credit(Job lost) {
        return YearMonth.from(NOW).minusMonths(1) + "," + lost.habit().account() + ",A node failed under this job,,"
                + lost.id() + "\n";
    }
}
