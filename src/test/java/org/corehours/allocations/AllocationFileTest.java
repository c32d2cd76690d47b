package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Job.of;

import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Map;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationFileTest {
    private static final String HEADER = "account,resource,amount,start,end\n";
    private Site site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder)
                .jobs(allYear())
                .settings(
                        "site: {timezone: UTC}\npeople: {accounts: {phys: grace}}\nallocations: {file: allocations.csv}\n");
    }

    /** 2,400 CPU-hours a day, all through 2026. */
    private static Job allYear() {
        return of("ann", "2025-12-01").with("JobID", 1).hours(24 * 396).cpus(100);
    }

    private Map<String, String> use() {
        return site.csv("out/allocation-use.csv").get(0);
    }

    private Outcome november(String row) {
        return site.write("allocations.csv", HEADER + row).report("sponsors", "--months=1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
  60000  | 2027-06-30 | is overspent by 12,000 CPU-hours
  72000  | 2027-06-30 | is used up
  240000 | 2027-06-30 | runs out about Feb 8, 2027 at the last 30 days' pace
  150000 | 2026-12-31 | is on track
  220000 | 2026-12-31 | ends in 29 days. At the last 30 days' pace, about 74,000 CPU-hours would be lost
  80000  | 2026-11-30 | ended with 8,000 CPU-hours left
  """)
    void theMailSaysWhereItLeads(String amount, String end, String words) {
        november("phys,cpu-hours," + amount + ",2026-11-01," + end).ok();
        assertThat(site.prose("grace")).contains("72,000 of", words);
    }

    @Test
    void oneThatRunsOutSoonFollowsTheTotalsAndIsInTheDigest() {
        november("phys,cpu-hours,\"100,000\",1 Nov 2026,30.06.2027").ok();
        assertThat(site.prose("grace"))
                .containsSubsequence(
                        "72,000 CPU-hours", "The allocation phys runs out about Dec 12, 2026", "ALLOCATIONS");
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " "))
                .contains("runs out about Dec 12, 2026")
                .doesNotContain("Nothing.");
        assertThat(use()).containsEntry("runs-out", "2026-12-12").containsEntry("as-of", "2026-11-30");
    }

    @Test
    void daysThatAreNotOnRecordMakeItALowerBoundUntilTheNamedCommandHasRun() {
        String command = "--archive --start 2026-09-01 --end 2026-10-31";
        assertThat(november("phys,cpu-hours,900000,2026-09-10,2027-08-31").ok().err())
                .contains(command);
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " ")).contains(command);
        assertThat(site.prose("grace")).contains("at least 196,800 of 900,000").doesNotContain("runs out", "--archive");

        site.report("sponsors", "--archive", "--start", "2026-09-01", "--end", "2026-10-31")
                .ok();
        site.report("sponsors", "--months=1").ok();
        assertThat(use()).containsEntry("used-hours", String.valueOf(82 * 2400)).containsEntry("not-on-record", "");
    }

    @Test
    void aBusyClusterThatWasLeftOutOfEarlierMonthsMakesItALowerBound() {
        site.write("allocations.csv", HEADER + "phys,cpu-hours,900000,2026-10-01,2027-08-31")
                .report("sponsors", "--archive", "--start=2026-10-01", "--end=2026-10-31")
                .ok();
        site.jobs(allYear(), of("ann", "2025-12-01").hours(24 * 396).with("Cluster", "birch"));
        november("phys,cpu-hours,900000,2026-10-01,2027-08-31").ok();
        assertThat(use().get("not-on-record")).contains("2026-10-01", "2026-10-31");

        site.jobs(allYear(), of("ann", "2026-11-01").hours(24 * 50).with("Cluster", "birch"));
        site.report("sponsors", "--archive", "--start=2026-10-01", "--end=2026-11-30", "--force=gap")
                .ok();
        site.report("sponsors", "--months=1").ok();
        assertThat(use()).containsEntry("not-on-record", "");
    }

    @Test
    void aYearOfMonthlyRunsOnTheFirstReleasesHistoryEqualsOneRunOverTheSpan() {
        String header = "cluster,partition,netid,account,sponsor,sponsor-kind,jobs,cpu-seconds,gpu-seconds\n";
        site.write(
                        "archive/history/2026-01-01_2026-01-14.csv",
                        header + "alder,cpu,ann,phys,grace,person,1," + 14 * 8_640_000 + ",0\n")
                .write(
                        "archive/history/2026-01-15_2026-01-31.csv",
                        header + "alder,cpu,ann,phys,grace,person,1," + 17 * 8_640_000 + ",0\n");
        site.write("allocations.csv", HEADER + "phys,cpu-hours,1000000,2026-01-01,2027-06-30");
        for (YearMonth month = YearMonth.of(2026, 2); month.getMonthValue() < 12; month = month.plusMonths(1)) {
            site.report("sponsors", "--archive", "--start", month.atDay(1), "--end", month.atEndOfMonth())
                    .ok();
            // 1,000,000 hours last 416 days and 16 hours.
            assertThat(use())
                    .as("in %s", month)
                    .containsEntry("runs-out", "2027-02-21")
                    .containsEntry("not-on-record", "");
        }
        Map<String, String> monthly = use();
        Disk.delete(site.file("archive"));
        site.report("sponsors", "--start=2026-01-01", "--end=2026-11-30").ok();
        assertThat(use()).isEqualTo(monthly).containsEntry("used-hours", String.valueOf(334 * 2400));
    }

    @Test
    void aGpuAllocationIsLeftOutWhereNoGpuIsOnRecord() {
        assertThat(november("phys,gpu-hours,500,2026-11-01,2027-06-30").ok().err())
                .contains("no job has a GPU on record");
        assertThat(site.prose("grace")).doesNotContain("GPU-hours");
    }

    @Test
    void aUserSeesThoseThatTheyRanUnder() {
        site.write(
                        "allocations.csv",
                        HEADER
                                + "phys,cpu-hours,900000,2026-11-01,2027-06-30\nchem,cpu-hours,777,2026-11-01,2027-06-30")
                .report("users", "--start=2026-11-01", "--end=2026-11-30")
                .ok();
        assertThat(site.prose("ann")).contains("phys: 72,000 of 900,000").doesNotContain("777");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
  phys,cpu-hours,5,7/1/2026,2027-06-30      | is ambiguous
  phys,cpu-hours,5,2026-02-30,2027-06-30    | is not a date
  phys,cpu-hours,5,2027-07-01,2027-06-30    | is before the start
  phys,node-hours,5,2026-07-01,2027-06-30   | is none of
  phys,cpu-hours,,2026-07-01,2027-06-30     | amount
  phys,cpu-hours,-5,2026-07-01,2027-06-30   | -5
  "a,b",cpu-hours,5,2026-07-01,2027-06-30   | is not one account
  """)
    void aBadRowIsNamedWithItsCause(String row, String cause) {
        assertThat(november(row).expect(2).err()).contains("allocations.csv:2", cause);
    }

    @Test
    void threeDigitsAfterACommaAreNotTakenForAFractionBesideTwoDecimals() {
        String rows =
                "phys,cpu-hours,\"1,234\",2026-11-01,2027-06-30\nchem,cpu-hours,\"1200,00\",2026-11-01,2027-06-30";
        assertThat(november(rows).expect(2).err()).contains("allocations.csv:2: the amount \"1,234\" is ambiguous");
    }

    @Test
    void anAmountMayNameItsHoursButNoCurrency() {
        november("phys,cpu-hours,\"900,000 h\",2026-11-01,2027-06-30").ok();
        assertThat(site.prose("grace")).contains("72,000 of 900,000");
        assertThat(november("phys,cpu-hours,$500,2026-11-01,2027-06-30")
                        .expect(2)
                        .err())
                .contains("is not a number in hours");
    }

    @Test
    void aSpreadsheetMayHaveAFractionATotalAndDatesThatSettleEachOther() {
        november("phys,cpu-hours,900000.25,02/11/2026,30/06/2027\nTotal,,900000.25,,")
                .ok();
        assertThat(site.csv("out/allocation-use.csv")).hasSize(1);
        assertThat(use())
                .containsEntry("granted-hours", "900000.25")
                .containsEntry("used-hours", String.valueOf(29 * 2400));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100000 | 2027-06-30 | 2026-12-12 | runs out about Dec 12, 2026
            100000 | 2027-06-30 | 2026-12-13 | may be used up by now: it was on course to run out about Dec 12, 2026
            150000 | 2026-12-10 | 2026-12-10 | ends today. At the last 30 days' pace, about 54,000 CPU-hours would be lost
            150000 | 2026-12-10 | 2026-12-11 | has ended. On Nov 30, 2026, it had 78,000 CPU-hours left
            """)
    void aDayThatHasPassedIsNotGivenAsTheFuture(String amount, String end, String today, String words) {
        site.write("allocations.csv", HEADER + "phys,cpu-hours," + amount + ",2026-11-01," + end)
                .settings(site.read("site.yml") + "mail: {subject: '{{headline}}'}");
        String printed = Cli.cli()
                .at(Instant.parse(today + "T12:00:00Z"))
                .run(site.reportArguments("sponsors", "--as-of=2026-12-02", "--out", site.file("out")))
                .ok()
                .out();

        assertThat(site.prose("grace")).contains("It " + words);
        assertThat(printed.contains("runs out")).isEqualTo(words.startsWith("runs out"));
        assertThat(printed.contains("Subject: allocation may have run out about Dec 12"))
                .isEqualTo(words.startsWith("may"));
    }
}
