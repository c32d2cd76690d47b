package org.corehours.legacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The hours that an earlier release stored. */
class EarlierHistoryTest extends WithEarlierHistory {
    private static final String EARLY_OCTOBER = "archive/history/2024-10-01_2024-10-14.csv";
    private static final String MARK = "Slurm no longer has all the jobs of these days: ";

    @Test
    void itServesTheHalfMonthsOfWhichSlurmHasLessAndSaysSo() {
        slurm.purgeEndedBefore(day("10-03"));
        report("12-01", "--months", 3, "--email").ok();

        assertThat(lastMailTo("grace"))
                .contains("9,100 CPU-hours", "47 jobs", MARK + "Sep 1, 2024 - Oct 14, 2024", "Aug 2024 3,100")
                .doesNotContain("at least");
    }

    @Test
    void theStoreTakesOverWhereItHasAllHoursOfTheRunsThatHadEnded() {
        report("12-01", "--months", 2, "--archive").ok();
        slurm.purgeEndedBefore(day("11-20"));
        report("12-02", "--months", 2).ok();

        assertThat(rowsOf("bob", "out/usage.csv", "cpu-hours", "jobs")).containsExactly("3050 62");
        assertThat(files.prose("alan")).doesNotContain(MARK);
    }

    @Test
    void itsCopyNeverChangesWhileTheOutputsDo() {
        Map<String, String> old = centre.site.contents("archive");
        old.keySet().removeIf(name -> !name.matches("(history/|coverage/|energy/|charges).*"));
        report("12-01", "--months", 2, "--archive").ok();
        report("12-02", "--months", 3, "--email").ok();

        assertThat(centre.site.contents("archive/earlier")).isEqualTo(old);
        assertThat(rowsOf("bob", "archive/history/2024-10-15_2024-10-31.csv", "cpu-seconds"))
                .containsExactly("" + 17 * 50 * 3600);
    }

    @Test
    void theCentresPageMarksItsMonths() {
        slurm.purgeEndedBefore(day("10-01"));

        assertThat(centresPage("--months", 3))
                .contains("Sep 2024†", "hold less: September 2024.")
                .doesNotContain("Oct 2024†");
        assertThat(files.csv("out/departments.csv"))
                .filteredOn(row -> row.get("sponsor").equals("grace"))
                .extracting(row -> row.get("month") + " " + row.get("jobs"))
                .containsExactly("2024-09 ", "2024-10 31", "2024-11 30");
    }

    @Test
    void archivingAPeriodThatIsPurgedAltogetherKeepsTheTablesThatKnowMore() {
        Disk.delete(files.file("archive/coverage"));
        List<String> tables = List.of(
                "archive/cluster_sponsor_user_1Aug2024_31Oct2024.csv", "archive/gpu-models_1Aug2024_31Oct2024.csv");
        List<String> before = tables.stream().map(files::read).toList();
        slurm.purgeEndedBefore(day("11-01"));
        report("12-01", "--archive", "--start=2024-08-01", "--end=2024-10-31").ok();

        assertThat(rowsOf("ada", "out/usage.csv", "cpu-hours", "jobs")).containsExactly("9200");
        assertThat(tables.stream().map(files::read)).isEqualTo(before);
    }

    static Stream<UnaryOperator<String>> damage() {
        return Stream.of(
                text -> text.substring(0, text.lastIndexOf('\n', text.length() - 2) + 1),
                text -> text.substring(0, text.length() - 5),
                text -> text.replace("5040000", "5.04E+06"),
                text -> text.replace("5040000", "5040001"),
                text -> "");
    }

    @ParameterizedTest
    @MethodSource("damage")
    void aFileThatHasChangedIsNamedAndCostsOnlyItsBar(UnaryOperator<String> damage) {
        files.write(EARLY_OCTOBER, damage.apply(files.read(EARLY_OCTOBER)));
        slurm.purgeEndedBefore(day("11-01"));

        assertThat(report("12-01").ok().err()).contains("2024-10-01_2024-10-14.csv", "as corehours wrote it");
        assertThat(files.prose("grace"))
                .contains("Sep 2024 3,000", "Oct 2024 (part) 1,700")
                .doesNotContain("compared with Oct");
    }

    @Test
    void itsZoneAppliesAndItIsNotComparedWithMonthsOfAnotherZone() {
        slurm.purgeEndedBefore(day("11-01"));
        centre.site.without("site");
        centre.machineZone = ZoneId.of("America/New_York");
        report("12-01").ok();
        assertThat(files.prose("grace")).contains("compared with Oct");

        centre.site.set("site.timezone", "America/New_York");
        report("12-01").ok();
        assertThat(files.prose("grace")).contains("Oct 2024 3,100").doesNotContain("compared with Oct");
    }

    @Test
    void aClusterThatHasBecomeAnAliasIsNotCountedTwice() {
        centre.site.set("clusters.larch", "{aliases: [alder]}");
        slurm.purgeEndedBefore(day("10-03"));
        report("12-01", "--months", 3).ok();

        assertThat(rowsOf("ada", "out/usage.csv", "cluster", "cpu-hours")).containsExactly("larch 9100");
    }

    @Test
    void itsSponsorsStay() {
        centre.people.put("ada", "alan,");
        slurm.purgeEndedBefore(day("10-01"));
        report("12-01", "--email").ok();

        assertThat(lastMailTo("alan")).contains("Sep 2024 1,800", "Oct 2024 1,860", "Nov 2024 4,800");
    }
}
