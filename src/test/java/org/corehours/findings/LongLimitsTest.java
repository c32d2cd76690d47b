package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LongLimitsTest {
    private static final String TITLE = "Long time limits";
    private static final long START = Instant.parse("2026-11-02T00:00:00Z").getEpochSecond();

    private final StringBuilder export = new StringBuilder(
            "JobID|User|Cluster|Account|Partition|State|Submit|Start|End|ElapsedRaw|TimelimitRaw|NCPUS|AllocTRES\n");
    private int lastId;

    @TempDir
    Path folder;

    /** Adds runs on 25 CPUs, so that twenty runs of two hours are 1,000 CPU-hours. */
    private void add(String user, int count, String partition, String state, long seconds, Object limitMinutes) {
        for (int run = 0; run < count; run++) {
            export.append("%d|%s|alder|phys|%s|%s|%5$d|%5$d|%6$d|%7$d|%8$s|25|cpu=25,mem=4G,node=1\n"
                    .formatted(++lastId, user, partition, state, START, START + seconds, seconds, limitMinutes));
        }
    }

    private void addTwenty(String user) {
        add(user, 20, "all", "COMPLETED", 7200, 2880);
    }

    private Site report(String type, String settings) {
        Site site = new Site(folder)
                .write("jobs.psv", export.toString())
                .settings("people: {accounts: {phys: grace}}\n" + settings);
        site.report(type, "--start=2026-11-01", "--end=2026-11-30").ok();
        return site;
    }

    @Test
    void everyConditionIsNeeded() {
        List<String> found = List.of("at", "under-a-quarter", "timeout-elsewhere");
        List<String> spared = List.of("quarter", "timeout", "cancelled-late", "running-longer");
        Stream.concat(found.stream(), spared.stream()).forEach(this::addTwenty);
        add("under-a-quarter", 1, "all", "COMPLETED", 43_199, 2880);
        add("timeout-elsewhere", 1, "all", "TIMEOUT", 600, 10);
        add("quarter", 1, "all", "COMPLETED", 43_200, 2880);
        add("timeout", 1, "all", "TIMEOUT", 600, 2880);
        add("cancelled-late", 1, "all", "CANCELLED by 1", 50_000, 2880);
        export.append("900|running-longer|alder|phys|all|RUNNING|%1$d|%1$d|Unknown|9000|2880|25|cpu=25,node=1\n"
                .formatted(START));
        add("few-runs", 19, "all", "COMPLETED", 9000, 2880);
        add("few-runs", 1, "all", "FAILED", 60, 2880);
        add("few-hours", 20, "all", "COMPLETED", 7199, 2880);
        add("two-limits", 19, "all", "COMPLETED", 9000, 2880);
        add("two-limits", 19, "all", "COMPLETED", 9000, 2881);
        add("two-partitions", 19, "all", "COMPLETED", 9000, 2880);
        add("two-partitions", 19, "other", "COMPLETED", 9000, 2880);
        add("unlimited", 20, "all", "COMPLETED", 9000, "UNLIMITED");
        Site site = report("users", "");

        assertThat(site.usage().stream().map(row -> row.get("netid")).distinct())
                .hasSize(12)
                .filteredOn(user -> site.prose(user).contains(TITLE))
                .containsExactlyInAnyOrderElementsOf(found);
    }

    @ParameterizedTest
    @CsvSource({"7200, 03:00:00", "7201, 03:05:00", "57600, 1-00:00:00", "100000, 1-17:40:00"})
    void theLineIsHalfAsMuchAgainAsTheLongestRun(long longest, String time) {
        add("ada", 20, "all", "COMPLETED", 7200, 20_000);
        add("ada", 1, "all", "FAILED", longest, 20_000);
        Site site = report("users", "findings: {failed-jobs: {enabled: false}}");

        assertThat(site.prose("ada"))
                .containsSubsequence(
                        "In partition all on alder, 20 jobs completed",
                        "#SBATCH --time=" + time + " ",
                        "Remove any --time-min line")
                .doesNotContain("Worst", "No such jobs");
        assertThat(site.read("out/reports/ada.html")).contains(TITLE, time).containsPattern("script of job \\d+");
    }

    @Test
    void itComesLastAndOnlyItsOwnerSeesIt() {
        add("ada", 200, "all", "COMPLETED", 7200, 2880);
        add("ada", 60, "all", "FAILED", 7200, 180);
        Site site = report("users", "");
        assertThat(site.prose("ada")).containsSubsequence("* Failed jobs", "* " + TITLE);
        assertThat(site.read("out/digest.txt")).contains("Failed jobs").doesNotContain(TITLE);
        assertThat(report("sponsors", "").prose("grace"))
                .contains("Failed jobs")
                .doesNotContain(TITLE);
    }

    @Test
    void theSettingsApply() {
        addTwenty("ada");
        for (String setting : List.of("enabled: false", "runs: 21", "cpu-hours: 1001", "below: 0.04")) {
            assertThat(report("users", "findings: {long-limits: {" + setting + "}}")
                            .prose("ada"))
                    .as(setting)
                    .doesNotContain(TITLE);
        }
    }
}
