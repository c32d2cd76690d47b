package org.corehours.ledger.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Programs;
import org.corehours.testing.Running;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a checkpoint loses or mixes up shows as a difference from a run that was never interrupted. */
class ResumedIngestTest {
    private static final int KILLS = 3;
    private static final int CHUNK_RECORDS = 3;
    private static final int WRITES_BEFORE_A_KILL = 60;

    /** Far more than the killed runs get through, so that a kill may come thousands of commits late. */
    private static final int ROUNDS = 1000;

    private static final int JSON_JOBS = 10_000;

    private static final Pattern RESUMING = Pattern.compile("Resuming after record (\\d+)\\.");
    private static final Pattern BOUNDARY = Pattern.compile("\\s+boundary=\"([^\"]+)\"");

    @TempDir
    Path folder;

    private String input = "jobs.psv";

    @Test
    void anImportKilledAtSeveralCheckpointsWritesTheSameFiles() throws Exception {
        List<String> records = records();
        writeInputs(records);
        Site undisturbed = new Site(Files.createDirectory(folder.resolve("undisturbed")));
        Site resumed = new Site(Files.createDirectory(folder.resolve("resumed")));
        Programs.run(command(undisturbed)).ok();
        assertEveryKindOfRunShows(undisturbed);

        StringBuilder said = new StringBuilder();
        for (int kill = 0; kill < KILLS; kill++) {
            said.append(killDuringImport(resumed));
        }
        said.append(Programs.run(command(resumed)).ok().err());

        List<MatchResult> notes = RESUMING.matcher(said).results().toList();

        assertThat(notes.stream().map(note -> Integer.valueOf(note.group(1))).toList())
                .hasSize(KILLS)
                .isSorted()
                .doesNotHaveDuplicates()
                .allSatisfy(at -> assertThat(at).isStrictlyBetween(round(0).size(), records.size()));
        Map<String, String> expected = files(undisturbed);
        Map<String, String> found = files(resumed);
        assertThat(found.keySet()).isEqualTo(expected.keySet());
        expected.forEach((name, text) -> assertThat(found.get(name)).as(name).isEqualTo(text));
    }

    @Test
    void soDoesOneOfJson() throws Exception {
        writeInputs(List.of());
        input = "jobs.json";
        // The last jobs repeat the first, from before the checkpoint.
        Files.writeString(
                folder.resolve(input),
                IntStream.range(0, JSON_JOBS + 10)
                        .mapToObj(number -> jsonJob(1 + number % JSON_JOBS))
                        .collect(Collectors.joining(",", "{\"jobs\": [", "], \"errors\": []}")));
        Site undisturbed = new Site(Files.createDirectory(folder.resolve("undisturbed")));
        Site resumed = new Site(Files.createDirectory(folder.resolve("resumed")));
        Programs.run(command(undisturbed)).ok();

        killDuringImport(resumed);

        assertThat(Programs.run(command(resumed)).ok().err()).containsPattern(RESUMING);
        assertThat(resumed.usage())
                .extracting("jobs", "CPU-eff")
                .containsExactly(tuple(String.valueOf(JSON_JOBS), "50%"));
        assertThat(files(resumed)).isEqualTo(files(undisturbed));
    }

    private static String jsonJob(int id) {
        return """
                {"job_id": %d, "user": "ada", "account": "phys", "state": {"current": ["COMPLETED"]},
                 "time": {"start": %d, "elapsed": 3600}, "tres": {"allocated": [{"type": "cpu", "count": 2}]},
                 "steps": [{"step": {"id": "batch"}, "state": ["COMPLETED"], "time": {"total": {"seconds": 3600}}}]}
                """.formatted(id, 1_730_500_000 + 200 * id);
    }

    /** Goes by the writes to the database, and not by the clock, so a slow machine gets as far as a fast one. */
    private String killDuringImport(Site site) throws IOException, InterruptedException {
        Path database = site.file("state/corehours.mv.db");
        try (var run = new Running(command(site, "--verbose", "--chunk-records", CHUNK_RECORDS))) {
            assertThat(run.await(line -> line.contains("Executing step: [import]")))
                    .as("the import starts")
                    .isTrue();
            long size = Files.size(database);
            for (int writes = 0; writes < WRITES_BEFORE_A_KILL && run.isAlive(); ) {
                Thread.sleep(1);
                long before = size;
                size = Files.size(database);
                writes += size > before ? 1 : 0;
            }
            run.kill();
            String err = run.outcome().expect(128 + 9).err();
            assertThat(err).doesNotContain("Executing step: [fetch-steps]");
            return err;
        }
    }

    private List<String> command(Site site, Object... more) {
        return Cli.words(
                Programs.corehoursCommand(),
                List.of("report", "sponsors", "--archive", "--start", "2024-11-01", "--end", "2024-11-30"),
                List.of("--config", folder.resolve("site.yml"), "--input", folder.resolve(input)),
                List.of("--basepath", site.folder(), "--out", site.file("out")),
                more);
    }

    private void writeInputs(List<String> records) {
        String header = Job.export(List.of()).strip() + "|TimelimitRaw|TotalCPU|MaxRSS|NTasks\n";
        new Site(folder)
                .write("jobs.psv", header + String.join("\n", records) + "\n")
                .settings("""
                        site: {timezone: UTC}
                        accounting: {sacct: ./no-sacct, sacctmgr: ./no-sacctmgr}
                        clusters: {birch: {aliases: [birch2]}}
                        people: {accounts: {phys: grace, chem: marie, bio: rosalind}}
                        mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                        safeguards: {max-rejected: 0.1}
                        """.formatted(Programs.freePort()));
    }

    /** Guards the input: a kind of run that left no trace would be compared in vain. */
    private static void assertEveryKindOfRunShows(Site site) {
        assertThat(List.of("counted", "steps", "never-ran", "outside-period", "duplicate", "rejected"))
                .allSatisfy(
                        fate -> assertThat(site.summary().at("/records/" + fate).asInt())
                                .as(fate)
                                .isPositive());
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " "))
                .contains("ada: Idle GPUs", "bob: Idle CPUs", "cyd: Unused memory")
                .containsPattern("dee: Failed jobs. \\d+% of the CPU time")
                .containsPattern("eve: Failed jobs. \\d+% of the GPU time")
                .contains("runaway jobs", "could not be decoded", "using more than they held");
        assertThat(site.usage())
                .extracting("netid", "CPU-eff", "GPU-eff", "mem-eff")
                .contains(
                        tuple("ada", "82%", "15%", "50%"),
                        tuple("fay", "75%", "N/A", "31%"),
                        tuple("gus", "78%", "N/A", "45%"));
    }

    /** The repeated runs have their last copies at the very end, beyond every checkpoint. */
    private static List<String> records() {
        List<String> records = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            records.addAll(round(round));
        }
        for (int round = 0; round < ROUNDS; round++) {
            records.add(repeated(round).measured(0.65, 0.45).toString());
        }
        return records;
    }

    /** One of each kind of record. */
    private static List<String> round(int round) {
        String crash = List.of("FAILED", "OUT_OF_MEMORY", "NODE_FAIL").get(round % 3);
        double drift = round % 7 / 100.0;
        return Stream.of(
                        job(round, 0, "ada").gpus(4).measured(0.8 + drift, 0.5, 40, 20, 0, 0),
                        job(round, 1, "bob").cpus(64).nodes(2).measured(0.1 + drift, 0.7),
                        job(round, 2, "cyd")
                                .with("Account", "chem")
                                .memoryGb(512)
                                .measured(0.9, 0.15 - round / 10_000.0),
                        job(round, 3, "dee")
                                .with("Account", "chem")
                                .with("Cluster", "birch2")
                                .with("State", crash)
                                .cpus(32),
                        job(round, 4, "eve")
                                .with("Account", "bio")
                                .with("State", crash)
                                .gpus(2),
                        // These two keep ada's measured share and eve's failed share below 100%.
                        job(round, 5, "ada").gpus(1),
                        job(round, 6, "eve").with("Account", "bio").gpus(1),
                        job(round, 7, "fay").with("TotalCPU", cpuTime(round)),
                        job(round, 7, "")
                                .with("JobID", id(round, 7) + ".0")
                                .with("TotalCPU", cpuTime(round))
                                .with("NTasks", "1")
                                .with("MaxRSS", "5G"),
                        // The spelling that wins comes only before the first checkpoint.
                        job(round, 8, round == 0 ? "gus" : "Gus").measured(0.6, 0.35),
                        job(round, 9, "GUS").measured(0.95, 0.55),
                        job(round, 10, "hal").with("State", "RUNNING").with("TimelimitRaw", 60),
                        job(round, 11, "hal").with("JobID", "unreadable-" + round),
                        job(round, 12, "hal").with("AdminComment", "JS1:H4sIAAAAbroken"),
                        job(round, 13, "hal").measured(1.5, 0.5),
                        // Outside the period, except for the only run that reaches its last days.
                        job(round, 14, "hal").startingAt(round == 0 ? 1_732_800_000 : 1_700_000_000),
                        job(round, 15, "hal").toString().replaceFirst("\\|\\d+", "|None"),
                        repeated(round).with("State", "RUNNING").seconds(120),
                        // A second copy soon after the first, so that some pairs lie wholly before a checkpoint.
                        job(round / 2, 17, "ivy").measured(0.75, 0.4))
                .map(Object::toString)
                .toList();
    }

    private static Job repeated(int round) {
        return job(round, 16, "ivy");
    }

    private static Job job(int round, int kind, String user) {
        return Job.of(user, LocalDate.of(2024, 11, 1 + round * 7 % 20).toString())
                .with("JobID", id(round, kind))
                .with("TimelimitRaw", "")
                .with("TotalCPU", "")
                .with("MaxRSS", "")
                .with("NTasks", "")
                .seconds(seconds(round));
    }

    private static int id(int round, int kind) {
        return 100 * (round + 1) + kind;
    }

    /** The early runs are the longest, so the checkpoints hold the worst jobs and enough hours to move a percentage. */
    private static long seconds(int round) {
        return 200 * 3600 / (round + 1);
    }

    /** Three of the four CPUs. */
    private static String cpuTime(int round) {
        long used = 3 * seconds(round);
        return "%d-%02d:%02d:%02d".formatted(used / 86_400, used / 3600 % 24, used / 60 % 60, used % 60);
    }

    private static Map<String, String> files(Site site) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (String top : List.of("out", "archive")) {
            try (Stream<Path> tree = Files.walk(site.file(top))) {
                for (Path file : tree.filter(Files::isRegularFile).toList()) {
                    String name = site.folder().relativize(file).toString();
                    String bytes = Files.readString(file, ISO_8859_1);
                    files.put(name, name.endsWith(".eml") ? withoutChance(bytes) : bytes);
                }
            }
        }
        return files;
    }

    /** A boundary's length varies, and with it whether its header is folded. */
    private static String withoutChance(String message) {
        String text = message.replaceFirst("(?m)^Date: .*", "Date:").replaceFirst("(?m)^Message-ID: .*", "Message-ID:");
        Matcher boundary = BOUNDARY.matcher(message);
        for (int number = 0; boundary.find(); number++) {
            text = text.replace(boundary.group(), " boundary=" + number).replace(boundary.group(1), "part" + number);
        }
        return text;
    }
}
