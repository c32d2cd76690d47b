package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.Test;

/** What commands get from the store of runs, and what they still ask sacct for. */
class StoredRunsTest extends WithDailySite {

    private String efficiencyOfBob() {
        return files.usage().stream()
                .filter(row -> row.get("netid").equals("bob"))
                .map(row -> row.get("CPU-eff"))
                .collect(Collectors.joining());
    }

    @Test
    void stepsAreAskedForAgainOnlyWithRefresh() {
        SlurmRun run = slurm.add("bob", day("11-10")).busy(0.5);
        report("12-01", "--archive").ok();
        run.busy(0.75);
        slurm.forgetCalls();

        report("12-02").ok();
        assertThat(slurm.stepsLookedUp()).isEmpty();
        assertThat(efficiencyOfBob()).isEqualTo("50%");

        report("12-02", "--archive", "--refresh").ok();
        assertThat(slurm.stepsLookedUp()).hasSize(31);
        report("12-03").ok();
        assertThat(efficiencyOfBob()).isEqualTo("75%");
    }

    /** Its first step ends in October, so an export of November lacks it. */
    @Test
    void aJobAcrossThePeriodsEdgeIsMeasuredWithSacctAndNotFromAFile() {
        SlurmRun run = slurm.add("bob", day("10-31")).hours(20).busy(0.9, 0.3);
        report("12-01").ok();
        assertThat(efficiencyOfBob()).isEqualTo("60%");

        long now = SlurmRun.midnight(day("12-01"));
        List<String> lines = run.linesWithSteps(SlurmRun.midnight(day("11-01")), now, now);
        files.write("jobs.psv", SlurmRun.HEADER + "\n" + String.join("\n", lines) + "\n");
        report("12-01", "--input", files.file("jobs.psv")).ok();
        assertThat(efficiencyOfBob()).isEqualTo("--");
    }

    @Test
    void jobsListsPurgedJobsAndStoresNothing() {
        SlurmRun purged = slurm.add("bob", day("11-10")).busy(0.5);
        report("12-01", "--archive").ok();
        Map<String, String> archive = centre.site.contents("archive");
        SlurmRun late = slurm.add("bob", day("11-25"));
        slurm.purgeEndedBefore(day("11-20"));

        assertThat(centre.run(day("12-02"), "jobs", "--user", "bob", "--months", 1)
                        .ok()
                        .out())
                .containsPattern("(?m)^" + purged.id() + " .* COMPLETED .* 50%")
                .containsPattern("(?m)^" + late.id() + " ")
                .contains("Total: 2 runs");
        assertThat(centre.site.contents("archive")).isEqualTo(archive);
    }

    @Test
    void jobsAsksOnlySacctIfTheStoreIsClosedToThisUser() {
        report("12-01", "--archive").ok();
        slurm.purgeEndedBefore(day("11-21"));
        File store = files.file("archive/runs").toFile();
        store.setReadable(false);
        try {
            assumeFalse(store.canRead(), "root can read anything");
            assertThat(centre.run(day("12-02"), "jobs", "--all", "--months", 1)
                            .ok()
                            .out())
                    .contains("Total: 10 runs");
        } finally {
            store.setReadable(true);
        }
    }

    private Map<String, String> figuresOfDecember() {
        centre.run(LocalDate.of(2025, 1, 1), "report", "sponsors", "--out", files.file("out"))
                .ok();
        Map<String, String> figures = centre.site.contents("out");
        figures.keySet().retainAll(Set.of("usage.csv", "allocation-use.csv", "reports/grace.txt"));
        return figures;
    }

    @Test
    void theCacheOfSumsChangesNoFigure() {
        slurm.add("ada", day("10-10")).hours(24 * 9).gpus(2).qos("high");
        centre.allocations("chem,cpu-hours,90000,2024-10-05,2025-09-30");
        report("11-01", "--email").ok();
        slurm.add("ada", day("10-20"));
        close("12-01").ok();

        Map<String, String> cached = figuresOfDecember();
        assertThat(files.prose("grace")).contains("Oct 2024 5,360", "chem: 11,060 of");

        Set<String> cache = centre.site.contents("state/sums").keySet();
        assertThat(cache).contains("2024-10-01.gz", "2024-10-15.gz");
        cache.forEach(name -> files.write("state/sums/" + name, "spoilt"));
        assertThat(figuresOfDecember()).isEqualTo(cached);
        Disk.delete(files.file("state/sums"));
        assertThat(figuresOfDecember()).isEqualTo(cached);
    }

    /** In Tokyo, November has the last five hours of 31 October's job, and lacks those of 30 November's. */
    @Test
    void theRecordedZoneAppliesUntilTheSettingsNameOne() {
        slurm.add("ada", day("10-31")).cpus(100);
        centre.site.without("site");
        centre.machineZone = ZoneId.of("Asia/Tokyo");
        report("12-01", "--archive").ok();

        centre.machineZone = ZoneOffset.UTC;
        report("12-02").ok();
        assertThat(cpuHours()).isEqualTo(3500);

        centre.site.set("site.timezone", "UTC");
        report("12-02").ok();
        assertThat(cpuHours()).isEqualTo(3000);
    }

    @Test
    void initWritesTheRecordedZoneOrElseTheMachines() {
        Cli inBerlin = Cli.cli().in(ZoneId.of("Europe/Berlin"));
        inBerlin.run("init", files.file("new")).ok();
        assertThat(files.read("new/site.yml")).contains("\n  timezone: 'Europe/Berlin' ");

        centre.site.set("site.timezone", "Asia/Tokyo");
        report("12-01", "--archive").ok();
        Disk.delete(files.file("site.yml"));
        inBerlin.run("init", files.folder()).ok();
        assertThat(files.read("site.yml")).contains("\n  timezone: 'Asia/Tokyo' ");
    }
}
