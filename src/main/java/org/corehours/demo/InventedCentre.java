package org.corehours.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import org.corehours.disk.Disk;
import org.corehours.disk.Resources;

/** Writes the base path of the demo: its settings, its hand-typed files and an export of its jobs. */
public final class InventedCentre {
    /** The demo's clock always shows this time, so its pages do not depend on the real date. */
    public static final ZonedDateTime NOW =
            LocalDate.of(2026, 12, 1).atTime(7, 0).atZone(ZoneId.of("America/New_York"));

    /** The centre's page shows one year, and compares it with the year before. */
    public static final int MONTHS = 24;

    /** This export has the jobs of the last two months, which is all that the monthly commands need beside the history. */
    public static final String RECENT_JOBS = "jobs.psv";

    public static final String EARLIER_JOBS = "earlier-jobs.psv";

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

    public static void writeTo(Path folder) throws IOException {
        FILES.forEach(name -> Disk.write(folder.resolve(name), Resources.text("demo/" + name)));
        YearMonth today = YearMonth.from(NOW);
        List<Batch> batches = Habit.readAll(today.minusMonths(MONTHS), today.minusMonths(1)).stream()
                .flatMap(habit -> Batch.allOf(habit, today, NOW.getZone(), SEED).stream())
                .toList();
        List<Job> jobs = Scheduler.run(batches, NOW.toInstant());
        long recently = NOW.minusMonths(2).withHour(0).toEpochSecond();
        Disk.write(
                folder.resolve(RECENT_JOBS),
                out -> SacctLines.write(
                        jobs.stream().filter(job -> job.end() >= recently).toList(), out));
        Disk.write(
                folder.resolve(EARLIER_JOBS),
                out -> SacctLines.write(
                        jobs.stream().filter(job -> job.end() < recently).toList(), out));
        Disk.write(folder.resolve("adjustments.csv"), Resources.text("demo/adjustments.csv") + credit(jobs));
    }

    /** Returns the row that credits the first job that a node failure ended in the billed month. */
    private static String credit(List<Job> jobs) {
        Job lost = jobs.stream()
                .filter(job -> job.state() == Job.State.NODE_FAIL
                        && job.start() > NOW.minusMonths(1).toEpochSecond())
                .findFirst()
                .orElseThrow();
        return YearMonth.from(NOW).minusMonths(1) + "," + lost.habit().account() + ",A node failed under this job,,"
                + lost.id() + "\n";
    }
}
