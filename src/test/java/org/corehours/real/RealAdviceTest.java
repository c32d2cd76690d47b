package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.corehours.records.text.LiveExport;
import org.corehours.records.text.Values;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Submits wasteful scripts, edits each exactly as its mail says, and submits it again. Allocations and steps are Slurm's.
 * The times and the use are written into the export, since the lab's hardware is made up.
 */
@Tag("real")
@Tag("slurm")
class RealAdviceTest {
    private static final String USER = "labdmitri_long";
    private static final long START = 1_793_700_000;
    private static final long SECONDS = 1_800_000;
    private static final List<String> COLUMNS = List.of(LiveExport.FIELDS.split(","));

    /** @param gb in use over all nodes; one GPU on each node is in use too */
    private record Case(String wasted, int busyCpus, int gb, String options, String command) {}

    private static final List<Case> CASES = List.of(
            gpus("--gres=gpu:h100:4"),
            gpus("--gres=gpu:4"),
            gpus("--gpus=4"),
            gpus("--gpus=h100:4"),
            gpus("-G 4"),
            gpus("--gpus-per-node=4"),
            gpus("--gpus-per-node=h100:4;--nodes=2;--ntasks-per-node=1"),
            gpus("--gpus=a100:16;--ntasks=2;--ntasks-per-node=1"),
            gpus("--ntasks=4;--gpus-per-task=1;--nodes=1"),
            new Case("gres/gpu", 1, 6, "-p gpu;-c 4;--gpus=h100:4;--mem-per-gpu=3G", "srun true"),
            new Case("cpu", 12, 40, "--cpus-per-task=48;--mem=96G", "srun true"),
            new Case("cpu", 12, 40, "-c 48;--mem-per-cpu=2G", "srun true"),
            new Case("cpu", 12, 40, "--ntasks=48;--mem-per-cpu=2G", "srun true"),
            new Case("cpu", 12, 4, "-n 48", "srun true"),
            new Case("cpu", 1, 20, "--ntasks=48", "true"),
            new Case("cpu", 8, 20, "--exclusive;--ntasks=4;--mem=64G", "srun true"),
            new Case("cpu", 12, 12, "--nodes=3;--ntasks-per-node=16;--mem=32G", "srun true"),
            new Case("cpu", 12, 72, "-N 3;--ntasks-per-node=16;--mem-per-cpu=2G", "srun true"),
            new Case("cpu", 12, 40, "--nodes=2;--ntasks-per-node=2;--cpus-per-task=16", "srun true"),
            new Case("mem", 4, 10, "-c 4;--mem=200G", "true"),
            new Case("mem", 4, 10, "-c 4;--mem-per-cpu=50G", "srun true"),
            new Case("mem", 4, 10, "-c 4;--mem=0", "true"),
            new Case("mem", 4, 20, "--nodes=2;--ntasks-per-node=2;--mem-per-cpu=100G", "srun true"),
            new Case("mem", 4, 10, "-p gpu;-c 4;--gpus=h100:1;--mem-per-gpu=200G", "srun true"));

    /** The options that a reader would take for each kind of line that a mail names. */
    private static final Map<String, String> OPTIONS = Map.of(
            "nodes", "--nodes|-N",
            "tasks", "--ntasks[a-z-]*|-n",
            "CPUs", "--cpus-per-task|-c",
            "GPUs", "--gres|--gpus[a-z-]*|-G",
            "memory", "--mem[a-z-]*",
            "the time limit", "--time|-t");

    private final SlurmLab lab = SlurmLab.shared();

    private static Case gpus(String options) {
        return new Case("gres/gpu", 1, 1, "-p gpu;-c 2;" + options, "srun true");
    }

    @TestFactory
    Stream<DynamicTest> followingTheMailWastesLessAndCostsNothingElse(@TempDir Path folder) {
        List<List<String>> scripts =
                CASES.stream().map(each -> List.of(each.options.split(";"))).toList();
        List<List<Map<String, String>>> before = run(scripts);
        Site site = new Site(folder);
        site.write(
                "jobs.psv",
                String.join("|", COLUMNS) + "\n"
                        + IntStream.range(0, CASES.size())
                                .mapToObj(n -> export(n, before.get(n)))
                                .collect(Collectors.joining()));
        site.report("users", "--start=2026-11-01", "--end=2026-11-30", "--quiet")
                .ok();
        List<List<String>> edited = IntStream.range(0, CASES.size())
                .mapToObj(n -> follow(site.prose("case" + n), scripts.get(n)))
                .toList();
        List<List<Map<String, String>>> after = run(edited);
        return IntStream.range(0, CASES.size())
                .mapToObj(n -> DynamicTest.dynamicTest(
                        scripts.get(n) + " to " + edited.get(n),
                        () -> compare(
                                CASES.get(n), before.get(n).get(0), after.get(n).get(0))));
    }

    @Test
    void theCommandsInAMailNeedOnlySlurm(@TempDir Path folder) {
        // Of a job that ends at once, slurmdbd may hear the end first, and have no name for it.
        String id = submit(List.of("-n 1"), "sleep 12; exit 3");
        SlurmLab.await(
                "job " + id,
                () -> records(id).stream()
                        .anyMatch(record -> record.get("State").equals("FAILED")));
        Site site = new Site(folder)
                .jobs(Stream.of("FAILED", "TIMEOUT")
                        .map(state -> Job.of(state.toLowerCase(Locale.ROOT), "2026-11-02")
                                .hours(300)
                                .with("JobID", id)
                                .with("Cluster", "alpha")
                                .with("State", state)
                                .startingAt(START + state.length()))
                        .toList());
        site.report("users", "--start=2026-11-01", "--end=2026-11-30", "--quiet")
                .ok();
        Map.of("failed", id + "|FAILED|3:0|cpu0", "timeout", id + "|advice.sbatch|")
                .forEach((user, answer) -> {
                    String command = site.read("out/reports/" + user + ".txt")
                            .lines()
                            .filter(line -> line.contains("sacct -M"))
                            .findFirst()
                            .orElseThrow();
                    assertThat(lab.runAs(USER, "sh", "-c", command).ok().out()).contains(answer);
                });
    }

    /** Nothing in this export is changed. The thresholds are lowered, so that two short jobs are enough. */
    @Test
    void aJobCompletesWithTheTimeLineFromItsMail(@TempDir Path folder) {
        List<String> script = List.of("-t 2-00:00:00", "--time-min=1-00:00:00", "-c 2");
        List<String> ids = List.of(submit(script, "sleep 8"), submit(script, "sleep 12"));
        ids.forEach(this::awaitEnd);
        Site site = new Site(folder)
                .settings("site: {timezone: UTC}\nfindings: {long-limits: {runs: 2, cpu-hours: 0}}")
                .write(
                        "jobs.psv",
                        lab.run(
                                        "sacct",
                                        "-M",
                                        "alpha",
                                        "-P",
                                        "--noconvert",
                                        "-j",
                                        String.join(",", ids),
                                        "-o",
                                        LiveExport.FIELDS)
                                .ok()
                                .out());
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        Cli.cli()
                .at(Instant.now())
                .run(site.reportArguments(
                        "users", "--start", today.minusDays(1), "--end", today, "--out", site.file("out")))
                .ok();

        List<String> edited = follow(site.prose(USER), script);
        assertThat(edited).containsExactly("-c 2", "--time=00:05:00");
        assertThat(awaitEnd(submit(edited, "sleep 12")))
                .containsEntry("State", "COMPLETED")
                .containsEntry("TimelimitRaw", "5");
    }

    private Map<String, String> awaitEnd(String id) {
        SlurmLab.await("job " + id, () -> {
            List<Map<String, String>> records = records(id);
            return records.size() > 1
                    && records.stream().noneMatch(record -> record.get("End").equals("Unknown"));
        });
        return records(id).get(0);
    }

    private static void compare(Case each, Map<String, String> before, Map<String, String> after) {
        Map<String, Long> was = tres(before);
        Map<String, Long> is = tres(after);
        String change = each + ": " + was + " became " + is;
        assertThat(after).as(change).containsEntry("State", "COMPLETED");
        assertThat(is.keySet()).as(change).isEqualTo(was.keySet());
        is.forEach((name, amount) -> assertThat(amount).as(change).isLessThanOrEqualTo(was.get(name)));
        assertThat(is.get(each.wasted)).as(change).isLessThan(was.get(each.wasted));
        assertThat(is.get("cpu")).as(change).isGreaterThanOrEqualTo(each.busyCpus);
        assertThat(is.get("mem")).as(change).isGreaterThanOrEqualTo((long) each.gb << 30);
    }

    /** Knows nothing but what the mail says. */
    private static List<String> follow(String mail, List<String> script) {
        Matcher advice = Pattern.compile(
                        "replace the lines for (.*?) with:((?: #SBATCH \\S+)+) (.*?)(?= \\* |WHERE YOU RAN)")
                .matcher(mail);
        List<String> edited = new ArrayList<>(script);
        while (advice.find()) {
            Stream.concat(
                            Stream.of(advice.group(1).split(", | and ")).map(OPTIONS::get),
                            Pattern.compile("[Rr]emove (?:any )?(--[a-z-]+)")
                                    .matcher(advice.group(3))
                                    .results()
                                    .map(found -> found.group(1)))
                    .forEach(options -> edited.removeIf(line -> line.matches("(" + options + ")([=: ].*)?")));
            edited.addAll(
                    List.of(advice.group(2).substring(" #SBATCH ".length()).split(" #SBATCH ")));
        }
        assertThat(edited).as(mail).isNotEqualTo(script);
        return edited;
    }

    /** The records of each script's job, once all are over. */
    private List<List<Map<String, String>>> run(List<List<String>> scripts) {
        List<String> ids = IntStream.range(0, scripts.size())
                .mapToObj(n -> submit(scripts.get(n), CASES.get(n).command))
                .toList();
        ids.forEach(this::awaitEnd);
        return ids.stream().map(this::records).toList();
    }

    private String submit(List<String> options, String command) {
        Path script = lab.folder().resolve("advice.sbatch");
        ScriptFile.writeOutput(
                script,
                options.stream()
                        .map(option -> "#SBATCH " + option + "\n")
                        .collect(Collectors.joining("", "#!/bin/sh\n", command + "\n")));
        Outcome submitted = lab.runAs(USER, "sbatch", "--parsable", script);
        assertThat(submitted.exit()).as(options + ": " + submitted.err()).isZero();
        return submitted.out().strip();
    }

    private List<Map<String, String>> records(String id) {
        return lab.run("sacct", "-M", "alpha", "-nP", "--noconvert", "-j", id, "-o", LiveExport.FIELDS)
                .ok()
                .out()
                .lines()
                .map(line -> line.split("\\|", -1))
                .map(fields -> IntStream.range(0, COLUMNS.size())
                        .boxed()
                        .collect(Collectors.toMap(COLUMNS::get, at -> fields[at])))
                .toList();
    }

    private static Map<String, Long> tres(Map<String, String> record) {
        return Stream.of(record.get("AllocTRES").split(","))
                .map(entry -> entry.split("="))
                .collect(Collectors.toMap(entry -> entry[0], entry -> Values.size(entry[1])));
    }

    /** The last step did all the work. */
    private static String export(int number, List<Map<String, String>> records) {
        Case each = CASES.get(number);
        List<Map<String, String>> edited =
                records.stream().<Map<String, String>>map(HashMap::new).toList();
        for (Map<String, String> record : edited) {
            List.of("Submit", "Eligible", "Start").forEach(column -> record.put(column, "" + START));
            record.putAll(Map.of("End", "" + (START + SECONDS), "ElapsedRaw", "" + SECONDS));
        }
        Map<String, String> work = edited.get(edited.size() - 1);
        long bytes = (long) each.gb << 30;
        work.put("TotalCPU", each.busyCpus * SECONDS / 3600 + ":00:00");
        work.put("MaxRSS", "" + bytes / Long.parseLong(work.get("NTasks")));
        work.put("TRESUsageInTot", "mem=" + bytes);
        edited.get(0).put("User", "case" + number);
        if (each.wasted.equals("gres/gpu")) {
            edited.get(0).put("AdminComment", oneGpuBusyOnEachNode(tres(edited.get(0)), bytes));
        }
        return edited.stream()
                .map(record -> COLUMNS.stream().map(record::get).collect(Collectors.joining("|", "", "\n")))
                .collect(Collectors.joining());
    }

    private static String oneGpuBusyOnEachNode(Map<String, Long> held, long bytes) {
        long nodes = held.get("node");
        String node = "{\"used_memory\":%d,\"total_memory\":%d,\"gpu_utilization\":{%s}}"
                .formatted(
                        bytes / nodes,
                        held.get("mem") / nodes,
                        LongStream.range(0, held.get("gres/gpu") / nodes)
                                .mapToObj(gpu -> "\"" + gpu + "\":" + (gpu == 0 ? 90 : 0))
                                .collect(Collectors.joining(",")));
        return Job.jobstats(LongStream.range(0, nodes)
                .mapToObj(n -> "\"n" + n + "\":" + node)
                .collect(Collectors.joining(",", "{\"nodes\":{", "}}")));
    }
}
