package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.allYear;
import static org.corehours.testing.MailingSite.daily;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.records.Reading;
import org.corehours.testing.Job;
import org.corehours.testing.WithMailingSite;
import org.corehours.usage.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GapTest extends WithMailingSite {
    @Test
    void aForgottenMonthIsRefusedByItsDays() {
        site.jobs(daily("u01", "alder", "09-01", "09-30"), daily("u01", "alder", "11-01", "11-30"));
        assertThat(site.email("--months", 3).expect(3).err())
                .contains("safeguard gap", "(alder) has no run from 2024-10-01 to 2024-10-31");
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void aForgottenMonthThatIsForcedThroughIsStillNotZero() {
        site.jobs(daily("u01", "alder", "09-01", "09-30"), daily("u01", "alder", "11-01", "11-30"));
        site.email("--months", 3, "--force", "gap").ok();
        assertThat(server.mailTo("s01").get(0).prose())
                .contains("Oct 2024 no record")
                .doesNotContain("compared with Oct");
        assertThat(site.contents("archive/history").keySet()).hasSize(4).noneMatch(name -> name.contains("-10-"));
    }

    @ParameterizedTest
    @CsvSource({"11-14, 0", "11-15, 3"})
    void aGapMayBeAsLongAsTheLimit(String resumes, int exit) {
        site.jobs(daily("u01", "alder", "11-01", "11-10"), daily("u01", "alder", resumes, "11-30"));
        site.email().expect(exit);
    }

    @Test
    void sacctGivesOnlyAHeaderForASlice() {
        site.jobs(daily("u01", "alder", "11-01", "11-07"), daily("u01", "alder", "11-15", "11-30"));
        site.set("accounting.slice-days", 7)
                .program(
                        "sacct",
                        "cd \"$(dirname \"$0\")\"; case \"$*\" in *'-S 2024-11-08'*) head -1 jobs.psv;; *) cat jobs.psv;; esac");
        assertThat(site.run("report", "sponsors", "--email").expect(3).err()).contains("2024-11-08 to 2024-11-14");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aClusterThatStopsReportingIsNamed(int months) {
        String month = months == 1 ? "11" : "09";
        site.jobs(List.of(allYear("u01")), daily("u02", "birch", month + "-01", month + "-07"));
        assertThat(site.email("--months", months).expect(3).err())
                .contains("birch, which is busy on other days, has no run from 2024-" + month + "-08 to 2024-11-30");
    }

    @Test
    void aRunawayJobHidesNoGap() {
        String header = "JobID|User|Cluster|State|Start|ElapsedRaw|TimelimitRaw|NCPUS\n";
        site.jobs(List.of(allYear("u01")), daily("u02", "birch", "11-01", "11-07"));
        site.files().write("runaway.psv", header + "7|u02|birch|RUNNING|2024-11-07T00:00:00|2200000|60|1\n");
        assertThat(site.email("--input", site.files().file("runaway.psv"))
                        .expect(3)
                        .err())
                .contains("2024-11-08 to 2024-11-30");
    }

    static Stream<List<Job>> quietClusters() {
        return Stream.of(
                daily("u02", "birch", "11-01", "11-01"),
                daily("u02", "birch", "11-26", "11-30"),
                Stream.generate(() -> Job.of("u02", "2024-11-01").with("Cluster", "birch"))
                        .limit(500)
                        .toList(),
                List.of(Job.of("u02", "2024-11-01").hours(200).with("Cluster", "birch")),
                Stream.of("01", "02", "09", "10", "17", "18", "30")
                        .flatMap(day -> daily("u02", "birch", "11-" + day, "11-" + day).stream())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("quietClusters")
    void aQuietClusterNeverBlocks(List<Job> quiet) {
        site.jobs(List.of(allYear("u01")), quiet).email().ok();
        assertThat(server.recipients()).containsExactly("s01", "s02");
    }

    @Test
    void anOrdinaryYearIsRefusedOnlyAtItsShutdown() {
        List<Job> quiet = Stream.of("01-01", "02-20", "03-01", "03-02", "07-04", "11-30")
                .flatMap(day -> daily("u03", "tiny", day, day).stream())
                .toList();
        site.jobs(
                List.of(
                        Job.of("u01", "2023-09-01").hours(24 * 122),
                        Job.of("u02", "2023-09-01").hours(24 * 122).with("Cluster", "birch")),
                daily("u01", "alder", "01-01", "06-26"),
                daily("u01", "alder", "07-05", "12-31"),
                daily("u02", "birch", "01-01", "06-25"),
                daily("u02", "birch", "07-06", "12-31"),
                quiet);
        List<String> refusals = new ArrayList<>();
        for (int month = 1; month <= 12; month++) {
            for (String type : List.of("sponsors", "users")) {
                Instant now = LocalDate.of(2024, month, type.equals("users") ? 15 : 1)
                        .atTime(6, 0)
                        .toInstant(ZoneOffset.UTC);
                if (site.report(now, type, "--email", "--months", 3).exit() != 0) {
                    refusals.add(type + " " + month);
                    site.report(now, type, "--email", "--months", 3, "--force", "gap")
                            .ok();
                }
            }
        }
        assertThat(refusals).containsExactly("sponsors 7");
        assertThat(server.mailTo("s01")).hasSize(12);
        assertThat(server.mailTo("u02")).hasSize(12);
        assertThat(server.mailTo("s01").get(11).prose())
                .contains("Jun 2024 104", "Nov 2024, compared with Oct")
                .doesNotContain("(part)");
        site.run("status", "--check", "--as-of", "2024-12-20").ok();
    }

    private static List<Job> lively(String first, String last) {
        return IntStream.range(0, 12)
                .boxed()
                .flatMap(n -> daily("u01", "alder", first, last).stream())
                .map(Job::withNewId)
                .toList();
    }

    private Stream<String> gapsInNovember() {
        List<Run> runs = Reading.of(site.files().read("jobs.psv")).runs();
        return new Books()
                .today("12-02").read(Books.days("11-01..11-30"), runs, "").days().newGaps().stream()
                        .map(gap ->
                                gap.cluster().orElse("all") + " " + gap.days().inDigits());
    }

    @Test
    void longJobsFromOtherDaysHideNoMissingSlice() {
        site.jobs(lively("11-01", "11-07"), lively("11-15", "11-30"), List.of(allYear("u02")));
        assertThat(gapsInNovember()).containsExactly("alder 2024-11-08 to 2024-11-14");
    }

    @Test
    void twoGapsDoNotHideEachOther() {
        site.jobs(
                lively("11-01", "11-07"),
                lively("11-13", "11-19"),
                lively("11-25", "11-30"),
                List.of(allYear("u02").with("Cluster", "birch")));
        assertThat(gapsInNovember())
                .containsExactly("alder 2024-11-08 to 2024-11-12", "alder 2024-11-20 to 2024-11-24");
    }

    @Test
    void aClusterThatTheInputLacksComesFromTheStore() {
        List<Job> alder = daily("u01", "alder", "11-01", "11-30");
        site.jobs(alder, daily("u02", "birch", "11-01", "11-30"))
                .report(DUE, "sponsors", "--archive")
                .ok();
        site.jobs(alder);

        assertThat(site.email().ok().err()).contains("the input has no run of birch");
        assertThat(server.mailTo("s02").get(0).prose())
                .contains("120 CPU-hours")
                .doesNotContain("at least");
    }
}
