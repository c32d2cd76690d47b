package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrendTest {
    @TempDir
    Path folder;

    Site site;

    /** Odd lengths, and runs that cross the 1st and the 15th, so that a rounding at the wrong level would show. */
    @BeforeEach
    void writeJobs() {
        var random = new Random(1);
        site = new Site(folder)
                .settings("people: {accounts: {phys: grace}}")
                .jobs(LocalDate.of(2026, 7, 1)
                        .datesUntil(LocalDate.of(2026, 12, 1))
                        .map(day -> Job.of("user" + random.nextInt(5), day.toString())
                                .seconds(random.nextInt(300_000))
                                .cpus(1 + random.nextInt(9))
                                .gpus(random.nextInt(2)))
                        .toList());
    }

    private void archive(String asOf, int months) {
        site.report("sponsors", "--as-of", asOf, "--months", months, "--archive")
                .ok();
    }

    private String bar(String month, String archive) {
        Function<String, String> total = column -> String.format(
                Locale.US,
                "%,d",
                site.csv("archive/cluster_sponsor_user_" + archive + ".csv").stream()
                        .mapToLong(row -> Long.parseLong(row.get(column)))
                        .sum());
        return ".* " + month + " " + total.apply("cpu-hours") + " #+ " + total.apply("gpu-hours") + " #.*";
    }

    @Test
    void theBarsEqualTheArchivesOfTheirMonths() {
        Stream.of("2026-10-01", "2026-11-01", "2026-12-01").forEach(day -> archive(day, 1));
        assertThat(site.prose("grace"))
                .matches(bar("Sep 2026", "1Sep2026_30Sep2026"))
                .matches(bar("Oct 2026", "1Oct2026_31Oct2026"))
                .matches(bar("Nov 2026", "1Nov2026_30Nov2026"))
                .contains("Nov 2026, compared with Oct 2026, CPU-hours")
                .doesNotContain("Aug 2026");
    }

    @Test
    void overlappingPeriodsAndTheOtherReportTypeCountNoMonthTwice() {
        archive("2026-10-01", 1);
        String september = site.read("archive/history/2026-09-15_2026-09-30.csv");
        archive("2026-10-01", 3);
        archive("2026-11-01", 3);
        site.report("users", "--as-of=2026-11-15", "--months=3", "--archive").ok();
        site.report("sponsors").ok();
        assertThat(site.prose("grace"))
                .matches(bar("Sep 2026", "1Sep2026_30Sep2026"))
                .contains("Jul 2026");
        assertThat(site.read("archive/history/2026-09-15_2026-09-30.csv")).isEqualTo(september);
    }

    @Test
    void aMonthWithoutARecordIsMarkedAndNotCompared() {
        archive("2026-10-01", 1);
        site.report("sponsors").ok();
        assertThat(site.prose("grace")).contains("Oct 2026 no record Nov 2026").doesNotContain(" compared with Oct");
        assertThat(site.read("out/reports/grace.html")).contains("no record");
    }

    @Test
    void aUsersMonthsRunFromThe15th() {
        archive("2026-11-01", 2);
        site.report("users", "--as-of=2026-11-15").ok();
        assertThat(site.prose("user1"))
                .containsSubsequence("Aug 15 - Sep 14 (part)", "Sep 15 - Oct 14 ", "Oct 15 - Nov 14 ");
    }

    @Test
    void onlyWholeHalfMonthsOfAnArchivedPeriodGoIntoTheHistory() {
        site.report("sponsors").ok();
        assertThat(site.file("archive")).doesNotExist();
        site.report("sponsors", "--start=2026-09-10", "--end=2026-10-20", "--archive")
                .ok();
        site.settings("accounting: {count: whole-jobs}")
                .report("sponsors", "--archive")
                .ok();
        assertThat(Disk.list(site.file("archive/history")))
                .extracting(file -> file.getFileName().toString())
                .containsExactly("2026-09-15_2026-09-30.csv", "2026-10-01_2026-10-14.csv");
    }

    @Test
    void aDamagedFileOfTheStoreIsNamedAndCostsOnlyItsBar() {
        archive("2026-11-01", 2);
        site.write("archive/runs/2026-10-05.csv.gz", "spoilt")
                .jobs(Job.of("user1", "2026-11-01").hours(24 * 30));

        assertThat(site.report("sponsors").ok().err()).contains("2026-10-05.csv.gz is not as corehours wrote it");
        assertThat(site.prose("grace")).contains("Oct 2026 (part)").matches(".* Sep 2026 [\\d,]+ #.*");
    }

    @Test
    void anArchiveThatWouldChangeIsKeptBesideTheNewOne() {
        String name = "archive/cluster_sponsor_user_1Nov2026_30Nov2026.csv";
        archive("2026-12-01", 1);
        archive("2026-12-01", 1);
        String first = site.read(name);
        assertThat(site.file(name + ".1")).doesNotExist();
        site.write("jobs.psv", site.read("jobs.psv") + Job.of("ada", "2026-11-03") + "\n");
        archive("2026-12-01", 1);
        assertThat(site.read(name + ".1")).isEqualTo(first);
        assertThat(site.read(name)).contains(",ada,");
    }

    @Test
    void theDigestNamesAClusterThatHasGoneQuiet() {
        site.jobs(
                Job.of("ada", "2026-10-03").with("Cluster", "birch"),
                Job.of("ada", "2026-10-03"),
                Job.of("ada", "2026-11-03"));
        archive("2026-11-01", 1);
        assertThat(site.report("sponsors").ok().out())
                .contains("Had jobs in the last period, and none in this one: birch\n");
    }
}
