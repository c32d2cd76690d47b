package org.corehours.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Invented exports that show how Slurm behaves at real sites. Each case is a base path with one export. */
class FieldCasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases/field");
    private static final List<String> NOVEMBER = List.of("--start=2026-11-01", "--end=2026-11-30");

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    private void load(String name) throws IOException {
        load(name, text -> text);
    }

    private void load(String name, UnaryOperator<String> edit) throws IOException {
        Path folder = CASES.resolve(name);
        site.settings(Files.readString(folder.resolve("site.yml")));
        site.write(
                "jobs.psv",
                edit.apply(Files.readString(folder.resolve(name.startsWith("json") ? "jobs.json" : "jobs.txt"))));
    }

    private Outcome jobs(Object... more) {
        return Cli.corehours(
                "jobs", "--all", "--basepath", site.folder(), "--input", site.file("jobs.psv"), NOVEMBER, more);
    }

    private List<Map<String, String>> runs() {
        return site.write("runs.csv", jobs("--csv").ok().out()).csv("runs.csv");
    }

    private String mail() {
        site.report("users", NOVEMBER).ok();
        return site.prose("ines");
    }

    @ParameterizedTest
    @ValueSource(strings = {"21.08.5", "22.05.0", "22.05.7", ""})
    void theStartComesFromTheEndWhereJsonGivesEligible(String release) throws IOException {
        load("json-start-is-eligible", json -> json.replace("21.08.5", release));
        assertThat(runs())
                .extracting("netid", "cpu-seconds", "wait-seconds")
                .containsExactly(tuple("ada", "8640000", "518400"), tuple("bob", "8640000", "86400"));
    }

    @Test
    void theTimeSuspendedMovesTheStart() throws IOException {
        load("json-start-is-eligible", json -> json.replace("\"suspended\": 0", "\"suspended\": 400"));
        assertThat(runs()).extracting("wait-seconds").containsExactly("518000", "86000");
    }

    @ParameterizedTest
    @CsvSource({"21.08.5, 2", "22.05.7, 2", "22.05.8, 0", "22.05.10, 0"})
    void aRunningJobIsRejectedOnlyIfItsStartIsWrong(String release, int exit) throws IOException {
        load("json-start-is-eligible", json -> json.replace("21.08.5", release).replace("1794441600", "0"));
        assertThat(jobs().expect(exit).err().contains("a running job has no end to work out its start from (job 2)"))
                .isEqualTo(exit == 2);
    }

    @Test
    void aReleaseThatIsNamedAfterItsRunningJobsRefusesTheExport() throws IOException {
        load(
                "json-start-is-eligible",
                json -> json.replace("\"meta\"", "\"other\"")
                        .replace("1794441600", "0")
                        .replaceFirst("}\\s*$", ", \"meta\": {\"Slurm\": {\"release\": \"21.08.5\"}}}"));
        assertThat(jobs().expect(2).err()).contains("keep meta before jobs");
    }

    @Test
    void aPendingJobDoesNotStartWhenItIsEligible() throws IOException {
        load(
                "json-start-is-eligible",
                json -> json.replaceFirst("1794441600,\\s*\"elapsed\": 86400", "0, \"elapsed\": 0"));
        assertThat(runs()).extracting("netid").containsExactly("ada");
    }

    @Test
    void aJobThatHasJustStartedHasNoHoursYet() throws IOException {
        load("json-just-started");
        assertThat(runs()).extracting("cpu-seconds").containsExactly("57600", "0");
    }

    @Test
    void whatJobstatsLacksComesFromTheSteps() throws IOException {
        load("jobstats-gpu-only");
        assertThat(runs())
                .extracting("cpu-eff", "mem-eff", "gpu-eff")
                .containsExactly(tuple("50%", "25%", "90%"), tuple("50%", "25%", "--"));
    }

    @Test
    void cpuTimeIsUserPlusSystem() throws IOException {
        load("user-system-cpu");
        assertThat(runs()).extracting("cpu-eff").containsExactly("75%");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gres/shard=4|shard",
                "gres/shard:a100=4|shard",
                "gres/shard:a100=4,gres/shard=4|shard",
                "gres/mps=4|MPS"
            })
    void aSharedGpuGetsNoCpuAdviceAndAWarningAboutItsPrice(String tres, String unit) throws IOException {
        load("shards", text -> text.replace("gres/shard=4", tres).replace("|gpu|", "|shared|"));
        assertThat(site.report("sponsors").ok().err()).contains("1,200 " + unit + "-hours have no price");
        assertThat(mail()).doesNotContain("Idle CPUs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu-hour: 0.01", "billing-hour: 0.01, gpu-hour: 1.0"})
    void shardsGetNoWarningWithoutGpuPricesOrWithABillingPrice(String rate) throws IOException {
        load("shards");
        site.settings(site.read("site.yml").replace("cpu-hour: 0.01, gpu-hour: 1.0", rate));
        assertThat(site.report("sponsors").ok().err()).doesNotContain("shard-hours", "the partition gpu");
    }

    @Test
    void aTimeoutFarBelowItsLimitGetsNoAdviceAboutTime() throws IOException {
        load("timeout-below-limit");
        assertThat(mail())
                .contains(
                        "well before their time limit: 2,560 CPU-hours",
                        "at most 24% of their time limit",
                        "allocation was used up")
                .doesNotContain("--time", "ran into");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2400", "2600", "UNLIMITED"})
    void aTimeoutNearItsLimitOrWithoutOneKeepsTheAdvice(String minutes) throws IOException {
        load("timeout-below-limit", text -> text.replace("10080", minutes));
        assertThat(mail()).contains("Ask for more --time");
    }

    @Test
    void theLimitOfAResizedJobCoversAllItsRuns() throws IOException {
        load(
                "timeout-below-limit",
                text -> text
                        + "45|ines|oak|optics|cpu|RESIZING|460800|10080|2|65|cpu=65,node=2|2026-11-04T16:00:00|2026-11-04T16:00:00|2026-11-04T16:00:00|2026-11-10T00:00:00\n");
        assertThat(mail()).contains("Ask for more --time");
    }

    @Test
    void ownWordsForTimeoutsAreNotUsedForJobsThatWereStoppedEarly() throws IOException {
        load("timeout-below-limit");
        site.settings(site.read("site.yml") + "mail: {templates: own}\n")
                .write("own/fix.words", "{{#advice.timeouts}}Raise --time.{{/advice.timeouts}}");
        assertThat(site.report("users").expect(2).err())
                .contains("own/fix.words has no section for", "advice.stopped-early");
    }

    @Test
    void twoArraysWithOneIdAreTwoLines() throws IOException {
        load("array-id-reused");
        assertThat(jobs().ok().out().lines().filter(line -> line.startsWith("900_*")))
                .satisfiesExactly(
                        first -> assertThat(first).contains(" 2 COMPLETED", " 8.0 "),
                        second -> assertThat(second).contains(" 1/2 FAILED", " 160 "));
    }

    @Test
    void aRequeuedTaskCountsOnceWithItsLastState() {
        site.settings("site: {timezone: UTC}")
                .jobs(
                        Job.of("ada", "2026-11-04").with("JobID", "7_1"),
                        Job.of("ada", "2026-11-03")
                                .with("JobID", "7_1")
                                .hours(24)
                                .with("State", "NODE_FAIL"),
                        Job.of("ada", "2026-11-03").with("JobID", "7_2"));
        assertThat(jobs().ok().out())
                .containsOnlyOnce("7_*")
                .containsPattern("7_\\*.* 2 COMPLETED")
                .contains("3 runs");
    }

    @Test
    void anExportOfOnlyStepsSaysSo() throws IOException {
        load("user-system-cpu", text -> text.replaceFirst("(?m)^1\\|.*\n", ""));
        assertThat(site.report("sponsors").expect(2).err()).contains("holds only steps");
        assertThat(jobs().expect(2).err()).contains("holds only steps");
    }

    @Test
    void controlCharactersReachNoCsvFile() throws IOException {
        load("shards", text -> text.replace("ines", "in\u001b[2Jes").replace("|gpu|", "|g\u0007pu|"));
        site.report("sponsors", "--archive").ok();
        assertThat(site.usage()).extracting("netid", "partition").contains(tuple("in?[2Jes", "g?pu"));
        try (Stream<Path> files = Files.walk(site.folder())) {
            assertThat(files.filter(file -> file.toString().endsWith(".csv")))
                    .hasSizeGreaterThan(3)
                    .allSatisfy(file -> assertThat(Files.readString(file)).doesNotContain("\u001b", "\u0007"));
        }
    }
}
