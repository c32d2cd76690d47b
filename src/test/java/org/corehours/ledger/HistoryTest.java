package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.allYear;
import static org.corehours.testing.MailingSite.daily;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest extends WithMailingSite {
    private static final String EARLY_OCTOBER = "archive/history/2024-10-01_2024-10-14.csv";
    private static final List<String> OCTOBER = List.of("--start", "2024-10-01", "--end", "2024-10-31", "--archive");

    private final List<Job> alder = daily("u01", "alder", "08-01", "11-30");
    private final List<Job> birch = daily("u01", "birch", "08-01", "11-30");

    private Outcome archiveOctober(Object... more) {
        return site.report(DUE, "sponsors", OCTOBER, more);
    }

    private String november() {
        Outcome outcome = site.report(DUE, "sponsors").ok();
        return (outcome.err() + outcome.out()).replaceAll("\\s+", " ");
    }

    @Test
    void archivingOneClusterKeepsTheOther() {
        site.jobs(alder, birch);
        archiveOctober().ok();
        Map<String, String> before = site.contents("archive/history");
        site.jobs(birch);
        assertThat(archiveOctober().ok().err()).contains("the input has no run of alder");
        assertThat(site.contents("archive/history")).isEqualTo(before);
        site.jobs(alder, birch);
        assertThat(november()).contains("CPU-hours fell by 3.2% to 240");
    }

    @Test
    void aMonthThatKnowsOfOnlyOneClusterIsNotCompared() {
        site.jobs(birch);
        archiveOctober().ok();
        site.jobs(alder, birch);
        assertThat(november()).contains("Oct 2024 (part) 124").doesNotContain("compared with Oct");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 20})
    void oneJobThatReachesIntoAMonthDoesNotReplaceIt(int days) {
        site.jobs(alder);
        archiveOctober().ok();
        Map<String, String> before = site.contents("archive/history");
        site.jobs(List.of(Job.of("u01", "2024-09-30").cpus(1).hours(24L * days)));
        assertThat(archiveOctober().expect(3).err()).contains("safeguard history");
        assertThat(site.contents("archive/history")).isEqualTo(before);
    }

    @Test
    void purgedMonthsAreNotOnRecord() {
        site.jobs(daily("u01", "alder", "10-08", "11-30"));
        site.report(DUE, "sponsors", "--months", 4, "--archive").ok();
        assertThat(site.contents("archive/history").keySet()).hasSize(4).noneMatch(name -> name.contains("-09-"));
        assertThat(november()).contains("Oct 2024 (part) 96").doesNotContain("Sep 2024", "compared with Oct");
    }

    @Test
    void aUsersRunChangesNothingThatASponsorsRunRecorded() {
        site.jobs(alder);
        archiveOctober().ok();
        site.files().write("people.csv", "netid,sponsor\nu01,s02\n");
        site.report(DUE, "users", "--archive").ok();
        assertThat(site.files().read("archive/history/2024-10-15_2024-10-31.csv"))
                .contains(",s01,");
        assertThat(site.files().read("archive/history/2024-11-01_2024-11-14.csv"))
                .contains(",s02,");

        site.files().write("people.csv", "netid,sponsor\nu01,s03\n");
        site.report(DUE, "sponsors", "--archive").ok();
        assertThat(site.files().read("archive/history/2024-11-01_2024-11-14.csv"))
                .contains(",s03,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--archive", "--email"})
    void aFallOfMoreThanATenthIsRefusedAndWhatIsReplacedIsKept(String mode) {
        site.jobs(List.of(allYear("u01").cpus(100)));
        archiveOctober().ok();
        String before = site.files().read(EARLY_OCTOBER);
        List<String> again = List.of("--start", "2024-10-01", "--end", "2024-10-31", mode);

        site.jobs(List.of(allYear("u01").cpus(89)));
        assertThat(site.report(DUE, "sponsors", again).expect(3).err())
                .contains("safeguard history", "alder from 2024-10-01 to 2024-10-14", "--force history");
        assertThat(site.files().read(EARLY_OCTOBER)).isEqualTo(before);

        site.jobs(List.of(allYear("u01").cpus(90)));
        archiveOctober().ok();
        site.jobs(List.of(allYear("u01").cpus(1)));
        site.report(DUE, "sponsors", again, "--force", "history").ok();
        assertThat(site.files().read(EARLY_OCTOBER + ".1")).isEqualTo(before);
        assertThat(site.files().read(EARLY_OCTOBER + ".2")).contains(Long.toString(90L * 14 * 86_400));
    }

    @Test
    void aHistoryFileIsOnlyAnOutput() {
        site.jobs(alder, birch);
        archiveOctober().ok();
        String written = site.files().read(EARLY_OCTOBER);
        String edited = written.replace("201600", "2016000");
        site.files().write(EARLY_OCTOBER, edited);

        assertThat(november()).contains("Oct 2024 248").doesNotContain("as corehours wrote it");
        archiveOctober().ok();
        assertThat(site.files().read(EARLY_OCTOBER)).isEqualTo(written);
        assertThat(site.files().read(EARLY_OCTOBER + ".1")).isEqualTo(edited);
    }

    @Test
    void theFirstReleasesFilesAreReadAndItsEmptyOnesAreNoRecord() {
        String header = "cluster,partition,netid,account,sponsor,sponsor-kind,jobs,cpu-seconds,gpu-seconds\r\n";
        String row = "alder,cpu,u01,phys,s01,person,1,%s,0\r\n";
        site.jobs(alder)
                .files()
                .write("archive/history/2024-08-01_2024-08-14.csv", header + row.formatted(3600))
                .write("archive/history/2024-08-15_2024-08-31.csv", header + row.formatted("5.51E+09"))
                .write("archive/history/2024-09-01_2024-09-14.csv", header)
                .write("archive/history/2024-09-15_2024-09-30.csv", header)
                .write(EARLY_OCTOBER, header + row.formatted(216_000))
                .write("archive/history/2024-10-15_2024-10-31.csv", header + row.formatted(216_000));
        assertThat(november())
                .contains("Aug 2024 (part) 1 ", "08-31.csv:2", "Sep 2024 no record", "CPU-hours stayed at 120");
    }

    @Test
    void afterAChangeOfTimeZoneTheLastStoredDayMustBeReadAgain() {
        site.jobs(alder);
        archiveOctober().ok();
        site.set("site.timezone", "Etc/UTC");
        assertThat(november()).contains("compared with Oct");

        site.set("site.timezone", "America/New_York");
        assertThat(november()).contains("Oct 2024 (part) 124").doesNotContain("compared with Oct");
        archiveOctober().ok();
        assertThat(november()).contains("Oct 2024 124", "compared with Oct");
    }

    @Test
    void aClusterThatBecomesAnAliasIsNotCountedTwice() {
        site.jobs(birch);
        archiveOctober().ok();
        site.set("clusters.larch", "{aliases: [birch]}");
        archiveOctober().ok();
        assertThat(site.files().csv(EARLY_OCTOBER))
                .extracting(row -> row.get("cluster"))
                .containsExactly("larch");
    }

    @Test
    void aQuietClusterIsReportedWithTwelveMonthsToo() {
        site.jobs(List.of(Job.of("u01", "2023-11-01").hours(24 * 29).with("Cluster", "birch")));
        site.report(DUE, "sponsors", "--start=2023-11-01", "--end=2023-11-30", "--archive")
                .ok();
        site.jobs(List.of(allYear("u01")));
        assertThat(site.report(DUE, "sponsors", "--months", 12).ok().out()).contains("none in this one: birch");
    }

    @Test
    void aClusterThatTheFirstReleaseRecordedInCapitalsIsNotCountedTwice(@TempDir Path folder) {
        Site old = new Site(folder)
                .settings("site: {timezone: UTC}")
                .jobs(MailingSite.allYear("ann").with("Cluster", "ALDER"))
                .write(
                        "archive/history/2024-11-01_2024-11-14.csv",
                        "cluster,partition,netid,account,sponsor,sponsor-kind,jobs,cpu-seconds,gpu-seconds\nALDER,cpu,ann,phys,phys,account,1,4838400,0\n");
        old.report("sponsors", "--archive", "--start=2024-11-01", "--end=2024-11-30")
                .ok();
        assertThat(old.csv("archive/history/2024-11-01_2024-11-14.csv"))
                .extracting(row -> row.get("cluster") + " " + row.get("cpu-seconds"))
                .containsExactly("alder 4838400");
    }
}
