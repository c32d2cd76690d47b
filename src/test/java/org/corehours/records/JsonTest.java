package org.corehours.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.corehours.records.Reading.concat;
import static org.corehours.records.Reading.gzip;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.testing.Cli;
import org.corehours.testing.Site;
import org.corehours.usage.Amounts;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Measurement;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The output of {@code sacct --json} must give what the text export of the same jobs gives. */
class JsonTest {
    private static final Path RECORDED = Path.of("src/test/resources/cases/json");

    /** In the shapes of Slurm 23.11 to 26.05. */
    private static final String JOB = """
            {"account": "phys", "allocation_nodes": 1, "cluster": "alder", "name": "train",
             "array": {"job_id": 17, "task_id": {"set": true, "infinite": false, "number": 0}},
             "het": {"job_id": 0, "job_offset": {"set": false, "infinite": false, "number": 0}},
             "time": {"elapsed": 3600, "eligible": 1794301100, "end": 1794304800, "start": 1794301200,
               "submission": 1794301100, "suspended": 0, "total": {"seconds": 0, "microseconds": 0}},
             "job_id": 20, "partition": "gpu", "state": {"current": ["COMPLETED"]},
             "steps": [{"state": ["COMPLETED"], "step": {"id": "20.0"}, "nodes": {"count": 1}, "tasks": {"count": 1},
               "time": {"elapsed": 3600, "start": {"set": true, "infinite": false, "number": 1794301200},
                 "total": {"seconds": 7198, "microseconds": 2000000}},
               "tres": {"requested": {"total": [{"type": "cpu", "name": "", "count": 7100000},
                 {"type": "mem", "name": "", "count": 1073741824}]}}}],
             "tres": {"allocated": [{"type": "cpu", "name": "", "count": 4}, {"type": "mem", "name": "", "count": 4096},
               {"type": "energy", "name": "", "count": -2}, {"type": "gres", "name": "gpu", "count": 2}]},
             "user": "zoë"}""";

    private static final String TEXT = """
            JobID|User|Cluster|Account|Partition|State|Submit|Start|ElapsedRaw|AllocTRES|TotalCPU
            17_0|zoë|alder|phys|gpu|COMPLETED|1794301100|1794301200|3600|cpu=4,mem=4G,gres/gpu=2|
            17_0.0||alder|phys||COMPLETED|1794301200|1794301200|3600||02:00:00
            """;

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).settings("site: {timezone: UTC}");
    }

    @Test
    void theRecordingGivesTheSameTablesAsItsTextExport() {
        List<String> fromText = tables(RECORDED.resolve("slurm-26.05.txt"));
        assertThat(tables(RECORDED.resolve("slurm-26.05.json.gz"))).isEqualTo(fromText);
        // One more run is a runaway that reached its time limit before the period.
        assertThat(records("counted")).isEqualTo(48);
        assertThat(tables(RECORDED.resolve("slurm-26.05.json.gz"), "--input", RECORDED.resolve("slurm-26.05.txt")))
                .isEqualTo(fromText);
        assertThat(List.of(records("counted"), records("duplicate"))).containsExactly(48, 49);
    }

    /** That version's JSON has only the local cluster. */
    @Test
    void soDoesThatOfSlurm2205() throws IOException {
        Path text = RECORDED.resolve("slurm-22.05.txt");
        Path local = Files.write(
                site.file("alpha.txt"),
                Files.readAllLines(text).stream()
                        .filter(line -> !line.contains("|beta|"))
                        .toList());
        List<String> fromText = tables(local);
        assertThat(tables(RECORDED.resolve("slurm-22.05.json.gz"))).isEqualTo(fromText);
        tables(RECORDED.resolve("slurm-22.05.json.gz"), "--input", text);
        assertThat(List.of(records("counted"), records("duplicate"))).containsExactly(49, 46);
    }

    static Stream<Named<byte[]>> forms() {
        String plain =
                JOB.replaceAll("\\{\"set\": true[^}]*?(\\d+)}", "$1").replaceAll("\\{\"set\": false[^}]*}", "null");
        String oneWord = JOB.replace("[\"COMPLETED\"]", "\"COMPLETED\"");
        return Stream.of(
                named("23.11 to 26.05", utf8(output(JOB))),
                named("23.02", utf8(output(oneWord.replace("\"20.0\"", "{\"job_id\": 20, \"step_id\": \"0\"}")))),
                named(
                        "21.08 and 22.05",
                        utf8(output(plain.replace("[\"COMPLETED\"]", "\"COMPLETED\"")
                                .replace("\"20.0\"", "0")
                                .replace("\"\"", "null")
                                .replace("-2", "null")))),
                named(
                        "a parser with +complex",
                        utf8(output(plain.replace("\"suspended\"", "\"limit\": Infinity, \"suspended\"")))),
                named(
                        "a user only in the association",
                        utf8(output(JOB.replace("\"zoë\"", "null, \"association\": {\"user\": \"zoë\"}")))),
                named(
                        "a warning",
                        utf8(output(JOB)
                                .replace("\"warnings\": []", "\"warnings\": [{\"description\": \"Unknown QOS\"}]"))),
                named("numbers with a point", utf8(output(JOB.replaceAll("(: \\d+)([,}])", "$1.0$2")))),
                named("on one line", utf8(output(JOB).replace("\n", ""))),
                named(
                        "under a prompt and a notice",
                        utf8("[root@login1 ~]# sacct -a --json\n| Welcome |\nsacct: warning: {x}\n" + output(JOB))),
                named("escapes", utf8(output(JOB.replace("ë", "\\u00eb").replace("train", "\\ud83d\\\"|\\n")))),
                named(
                        "stray bytes",
                        output(JOB.replace("ë", "\u00c3\u00ab").replace("train", "\u00ff\u0001"))
                                .getBytes(ISO_8859_1)),
                named("a byte order mark", utf8("\ufeff" + output(JOB))),
                named("UTF-16", ("\ufeff" + output(JOB).replace("\n", "\r\n")).getBytes(UTF_16LE)),
                named("several outputs, gzipped", concat(gzip(utf8(output())), gzip(utf8(output(JOB) + output(JOB))))));
    }

    @ParameterizedTest
    @MethodSource
    void forms(byte[] json) {
        assertTheOneRun(Reading.of(json));
        assertTheOneRun(Reading.of(json, utf8(TEXT)));
    }

    @Test
    void itCanComeFromAPipe() {
        Cli.cli()
                .reading(output(JOB))
                .run("report", "sponsors", "--basepath", site.folder(), "--out", site.file("out"), "--input", "-")
                .ok();
        assertThat(site.usage())
                .extracting("netid", "cluster-partition", "jobs", "cpu-seconds", "gpu-seconds", "CPU-eff", "mem-eff")
                .containsExactly(tuple("zoë", "alder__gpu", "1", "14400", "7200", "50%", "25%"));
    }

    @Test
    void aTextExportStaysOneWhateverItsJobsAreCalled() {
        String text = "JobID|User|Start|ElapsedRaw|NCPUS|JobName\n1|ada|1794301200|3600|4|a\n{\"jobs\": []}\n";
        assertThat(Reading.of(text).sizes()).containsExactly("ada 4x3600");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "null", "4294967294"})
    void aJobWithoutAStartNeverRan(String start) {
        Reading reading = Reading.of(output(JOB, JOB.replace("\"start\": 1794301200", "\"start\": " + start)));
        assertThat(reading.statistics().count(RecordOutcome.NEVER_RAN)).isOne();
        assertTheOneRun(reading);
    }

    static Stream<Arguments> rejected() {
        return Stream.of(
                arguments("ElapsedRaw \"-1\" is not a duration", JOB.replaceFirst("3600", "-1")),
                arguments("is neither epoch seconds", JOB.replace("\"start\": 1794301200", "\"start\": [\"soon\"]")),
                arguments("AllocTRES \"cpu=-4,", JOB.replace("\"count\": 4}", "\"count\": -4}")),
                arguments("there is no time.start (job 17_0)", JOB.replaceFirst("\"time\"", "\"times\"")),
                arguments("there is no user (job 17_0)", JOB.replace("\"user\"", "\"uid\"")),
                arguments("job_id \"\" is not a job id", "[7]"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void rejected(String cause, String job) {
        Reading reading = Reading.of("Welcome\n" + output(job, JOB));
        assertThat(reading.rejections()).singleElement().asString().contains("jobs:3: ", cause);
        assertTheOneRun(reading);
    }

    static Stream<Arguments> refused() {
        String whole = output(JOB);
        byte[] packed = gzip(utf8(output(JOB + " ".repeat(200_000))));
        String error =
                "[{\"description\": \"Query failed\", \"error_number\": 7000, \"error\": \"Connection refused\"}]";
        return Stream.of(
                arguments("jobs:16: the JSON is cut off", utf8(whole.substring(0, whole.lastIndexOf('}')))),
                arguments("gzip stream is cut off", Arrays.copyOf(packed, packed.length - 20)),
                arguments(
                        "jobs:7: the JSON is cut off or damaged",
                        utf8(whole.replace("\"job_id\": 20", "\"job_id\" 20"))),
                arguments(
                        "\"Query failed\", \"Connection refused\"",
                        utf8(whole.replace("\"errors\": []", "\"errors\": " + error))),
                arguments(
                        "jobs:1: sacct reported an error",
                        utf8("{\"errors\": " + error + ", \"jobs\": [" + JOB + "]}")),
                arguments("other text follows the JSON", utf8(whole + TEXT)),
                arguments("no list of jobs", utf8(whole + JOB)),
                arguments("not the whole output", utf8("[" + JOB.replace("\n", "") + "]")),
                arguments("squeue", utf8(output("{\"job_id\": 1, \"job_state\": [\"RUNNING\"]}"))),
                arguments("jobcomp", utf8("{\"jobid\":1,\"username\":\"ada\",\"@end\":\"2026-11-10T10:00:00\"}\n")),
                arguments("over 32 levels", utf8(output("[".repeat(10_000)))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void refused(String cause, byte[] json) {
        assertThat(Reading.refusalOf(json)).contains(cause, "sacct -a -L -D -P");
    }

    @Test
    void itIsRefusedWhereverItIsCutOff() {
        String whole = output(JOB).strip();
        for (int length = 1; length < whole.length(); length++) {
            String part = whole.substring(0, length);
            assertThatThrownBy(() -> Reading.of(part))
                    .as(part)
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("JSON");
        }
    }

    private static void assertTheOneRun(Reading reading) {
        assertThat(reading.counted()).hasSize(1);
        CountedRun run = reading.counted().get(0);
        assertThat(run.key()).isEqualTo(new UsageKey("alder", "gpu", NetId.of("zoë"), "phys"));
        assertThat(run.part().amounts()).returns(14400L, Amounts::cpu).returns(7200L, Amounts::gpu);
        Measurement measured = run.measurement();
        assertThat(Stream.of(measured.cpu(), measured.memory()).map(use -> use.used() / use.held()))
                .containsExactly(0.5, 0.25);
    }

    private List<String> tables(Path input, Object... more) {
        List<Object> folders = List.of("--basepath", site.folder(), "--out", site.file("out"));
        Cli.corehours("report", "sponsors", folders, "--input", input, more).ok();
        return Stream.of("usage", "gpu-models", "waits")
                .map(table -> site.read("out/" + table + ".csv"))
                .toList();
    }

    private int records(String outcome) {
        return site.summary().at("/records/" + outcome).asInt();
    }

    private static String output(String... jobs) {
        return "{\"jobs\": [\n" + String.join(",", jobs) + "],\n\"meta\": {}, \"errors\": [], \"warnings\": []}\n";
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n ", ""})
    void jsonAfterTextIsRefusedUnlessItCouldBeAJobsName(String lineBreak) {
        String text = "JobID|User|Start|ElapsedRaw|NCPUS|JobName\n1|ada|1794301200|3600|4|train\n";
        String job = JOB.replace("\n", lineBreak);
        String json = "{" + lineBreak + "\"jobs\": [" + String.join(",", Collections.nCopies(9, job)) + "]}\n";
        assertThat(Reading.refusalOf(utf8(text + json))).contains("jobs:3: JSON follows a text export");
        assertThat(Reading.of(text + "{\"jobs\": []}\n").rejections()).isEmpty();
    }

    @Test
    void anErrorFromSacctAboveItRefusesIt() {
        String export = "sacct: error: slurmdbd: Connection reset\n{\"jobs\": [" + JOB + "]}";
        assertThat(Reading.refusalOf(utf8(export))).contains("jobs may be missing");
    }
}
