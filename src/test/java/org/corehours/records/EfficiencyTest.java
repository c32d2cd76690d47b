package org.corehours.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Efficiency from Jobstats and from steps. Unless a test says otherwise, a run holds 4 CPUs and 16 GiB for an hour. */
class EfficiencyTest {
    private static final String HEADER =
            "JobID|User|State|Start|ElapsedRaw|AllocTRES|NTasks|TotalCPU|MaxRSS|TRESUsageInTot|AdminComment\n";
    private static final String NOVEMBER_10 = "2026-11-10T10:00:00";
    private static final String HALF_BUSY =
            "{'nodes':{'a':{'cpus':4,'total_time':7200,'total_memory':100e9,'used_memory':10e9,'gpu_utilization':{'0':80}}}}";

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            50% 80% 10%;  'a':{'cpus':4.0,'total_time':7.2e3,'total_memory':100.0e9,'used_memory':10e9,'gpu_utilization':{'0':80}}
            25% 30% 40%;  'a':{'cpus':1,'total_time':3600,'total_memory':10e9,'used_memory':10e9,'gpu_utilization':{'0':90}},\
                          'b':{'cpus':3,'total_time':0,'total_memory':40e9,'used_memory':10e9,'gpu_utilization':{'0':0,'1':0}}
            100% 60% 50%; 'a':{'cpus':2,'total_time':7200,'total_memory':10e9},\
                          'b':{'cpus':2,'total_memory':10e9,'used_memory':5e9,'gpu_utilization':{'0':60,'1':null}}
            50% -- --;    'a':{'cpus':4,'total_time':7200,'gpu_total_memory':{'0':10},'other':[{'cpus':1}]}
            0% 0% 100%;   'a':{'cpus':4,'total_time':0,'total_memory':10e9,'used_memory':30e9,'gpu_utilization':{'0':0}}
            100% 100% --; 'a':{'cpus':4,'total_time':15120,'gpu_utilization':{'0':105}}
            -- -- --;    'a':{}
            """)
    void jobstatsSumsEachResourceOverTheNodesThatReportIt(String expected, String nodes) {
        assertThat(efficiencies(job(1, "", payload("{'gpus':true,'nodes':{" + nodes + "}}"))))
                .isEqualTo(expected);
        assertThat(warnings()).isEqualTo("[]");
    }

    @ParameterizedTest
    @CsvSource({"7200, 15121", "7200, -1", "80, 106", "80, -1", "10e9, -10e9", "7200, 1e999"})
    void aRunThatUsedTheImpossibleIsLeftOutOfEveryEfficiency(String sound, String impossible) {
        String odd = HALF_BUSY.replaceFirst(":" + sound + "\\b", ":" + impossible);
        String idle = "{'nodes':{'a':{'cpus':4,'total_time':1440}}}";
        assertThat(efficiencies(job(1, "", payload(odd)), job(2, "", payload(idle))))
                .isEqualTo("10% -- --");
        assertThat(warnings()).contains("runs left out of the efficiencies", ": 1");
        assertThat(site.usage().get(0)).containsEntry("cpu-hours", "8").containsEntry("cpu-measured", "50%");
    }

    static Stream<String> undecodable() {
        String good = payload(HALF_BUSY);
        return Stream.of(
                "JS1:",
                "JS1:not base64",
                "JS1:aGVsbG8=",
                good.substring(0, good.length() - 12),
                payload("{'nodes':{'a':"),
                payload("[1]"),
                payload(""),
                payload(HALF_BUSY.replace("{'nodes'", "{'deep':" + "[".repeat(32) + "]".repeat(32) + ",'nodes'")));
    }

    @ParameterizedTest
    @MethodSource
    void undecodable(String comment) {
        assertThat(efficiencies(job(1, "01:00:00", comment))).isEqualTo("25% -- --");
        assertThat(warnings()).contains("could not be decoded", ": 1");
    }

    @Test
    void jobstatsWinsOverStepsWhereTheRunHasIt() {
        String steps = step("1.0", "1|04:00:00||mem=16G");
        assertThat(efficiencies(job(1, "04:00:00", payload(HALF_BUSY) + "|refunded"), steps))
                .isEqualTo("50% 80% 10%");
        for (String comment : new String[] {"JS1:Short", "JS1:None", "refunded"}) {
            assertThat(efficiencies(job(1, "04:00:00", comment), steps)).isEqualTo("100% -- 100%");
            assertThat(warnings()).isEqualTo("[]");
        }
    }

    /** Each step is NTasks|TotalCPU|MaxRSS|TRESUsageInTot. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            75% -- 62%;  1|01:00:00|1G|cpu=00:00:01,mem=2G;  4|02:00:00|1G|mem=8G
            50% -- 31%;  1|01:00:00||mem=4G;                 1|00:00:00||cpu=01:00:00,mem=1G
            25% -- 100%;  1|30:00.000|4G|;                    4|30:00.000|3G|
            0% -- 25%;   1|00:00:00||cpu=00:00:00,mem=4G;    1|00:00:00||
            25% -- 100%; 1|01:00:00||mem=20G;                1|00:00:00||
            25% -- --;   1|01:00:00|1G|;                      |00:00:00|2G|
            25% -- --;   1|01:00:00||gres/gpuutil=100;       1|00:00:00|0|
            -- -- --;    1|00:00:00||;                       1|00:00:00|0|energy=0
            -- -- --;    1|03:00:00||mem=1G;                 1|03:00:00||mem=1G
            """)
    void stepsAddUpTheirCpuTimeAndTheMemoryThatTheyHaveAtOnce(String expected, String first, String second) {
        assertThat(efficiencies(job(1, "00:00:00", ""), step("1.batch", first), step("1.0", second)))
                .isEqualTo(expected);
    }

    @Test
    void aStepOfAnotherJobIsIgnored() {
        assertThat(efficiencies(job(1, "00:00:00", ""), step("12.0", "1|01:00:00||mem=4G")))
                .isEqualTo("-- -- --");
        assertThat(site.summary().at("/records/steps").asInt()).isEqualTo(1);
    }

    @Test
    void slurmsFiguresAreMissingForARunningJob() {
        assertThat(efficiencies(
                        job(1, "01:00:00", "").replace("COMPLETED", "RUNNING"), step("1.0", "1|01:00:00||mem=4G")))
                .isEqualTo("-- -- --");
    }

    @Test
    void aRunAcrossAnEdgeIsMeasuredOnlyByJobstatsAndByItsShare() {
        String edge = "2026-10-31T23:30:00";
        assertThat(efficiencies(job(1, "01:00:00", "").replace(NOVEMBER_10, edge)))
                .isEqualTo("-- -- --");
        assertThat(efficiencies(job(1, "", payload(HALF_BUSY)).replace(NOVEMBER_10, edge), job(2, "48:00.000", "")))
                .isEqualTo("30% 80% 10%");
    }

    @ParameterizedTest
    @CsvSource({"359, -- -- --", "360, 25% -- --"})
    void shortRunsAreNotMeasured(int seconds, String expected) {
        assertThat(efficiencies(job(1, "06:00.000", "").replace("|3600|", "|" + seconds + "|")))
                .isEqualTo(expected);
    }

    @Test
    void aLaterCopyWithoutAStateBeatsARunningOneAndIsNotMeasuredByItsSteps() {
        String running = job(1, "01:00:00", "") + step("1.batch", "1|01:00:00||mem=4G");
        assertThat(efficiencies(
                        running.replace("COMPLETED", "RUNNING"),
                        job(1, "", "").replace("COMPLETED", "").replace("|3600|", "|7200|")))
                .isEqualTo("-- -- --");
        assertThat(site.usage().get(0)).containsEntry("cpu-hours", "8");
    }

    @Test
    void anEarlierCopyWithoutAStateLosesToARunningOne() {
        efficiencies(
                job(1, "", "").replace("COMPLETED", ""),
                job(1, "", "").replace("COMPLETED", "RUNNING").replace("|3600|", "|7200|"));
        assertThat(site.usage().get(0)).containsEntry("cpu-hours", "8");
    }

    @Test
    void copiesOfARunGiveEachStepOnceAndFinishedBeatsRunning() {
        assertThat(efficiencies(
                        job(1, "01:00:00", "").replace("COMPLETED", "RUNNING").replace("|3600|", "|3700|"),
                        step("1.0", "1|01:00:00||mem=4G"),
                        step("1.batch", "1|02:00:00||mem=12G").replace("COMPLETED", "RUNNING"),
                        job(1, "01:00:00", ""),
                        step("1.batch", "1|30:00.000||mem=1G"),
                        step("1.1", "1|30:00.000||mem=2G")))
                .isEqualTo("50% -- 44%");
        assertThat(site.usage().get(0)).containsEntry("cpu-seconds", "14400");
    }

    @Test
    void aJobThatWasCancelledWhileItWaitedIsNoRunEvenWithoutAllocTres() {
        site.write("jobs.psv", """
            JobID|User|State|NCPUS|NodeList|Eligible|Start|End
            1|ada|COMPLETED|8|n1|1793872740|1793872800|1793876400
            2|ada|CANCELLED by 1|8|None assigned|1793872800|1793962800|1793962800
            3|ada|CANCELLED by 1|8||1793872800|1793962800|1793962800
            4|ada||0||1793872800|1793962800|1793962800
            5|ada|CANCELLED by 1|8|n1|1793872740|1793872800|1793872800
            """).report("sponsors").ok();
        assertThat(site.usage().get(0)).containsEntry("jobs", "2");
        assertThat(site.csv("out/waits.csv").get(0)).containsEntry("p90-seconds", "60");
    }

    private static String job(int id, String totalCpu, String comment) {
        return "%d|ada|COMPLETED|%s|3600|cpu=4,gres/gpu=1,mem=16G||%s|||%s\n"
                .formatted(id, NOVEMBER_10, totalCpu, comment);
    }

    private static String step(String id, String figures) {
        return "%s||COMPLETED|%s|3600|cpu=4,mem=16G|%s|\n".formatted(id, NOVEMBER_10, figures);
    }

    private static String payload(String json) {
        return Job.jobstats(json.replace('\'', '"'));
    }

    /** CPU, GPU and memory. */
    private String efficiencies(String... records) {
        site.write("jobs.psv", HEADER + String.join("", records))
                .report("sponsors")
                .ok();
        var row = site.usage().get(0);
        return row.get("CPU-eff") + " " + row.get("GPU-eff") + " " + row.get("mem-eff");
    }

    private String warnings() {
        return site.summary().get("warnings").toString();
    }
}
