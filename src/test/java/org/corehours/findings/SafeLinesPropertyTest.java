package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.corehours.testing.Site;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No line asks for more than a job that it names held, or for less than that job needed. */
class SafeLinesPropertyTest {
    private static final int PEOPLE = 400;

    /** What a job really did, which its records show only in part. */
    private record Truth(SteppedJob job, int busyCpus, double gb, String model, int gpusOnNode, int usedOnNode) {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyLineLiesBetweenNeedAndHolding(long seed, @TempDir Path folder) {
        Random random = new Random(seed);
        Map<Integer, Truth> truths = new HashMap<>();
        for (int person = 0; person < PEOPLE; person++) {
            long habits = random.nextLong();
            for (int left = 1 + random.nextInt(4); left > 0; left--) {
                // People mostly rerun one script.
                Truth truth =
                        invent("u" + person, new Random(random.nextInt(5) == 0 ? random.nextLong() : habits), random);
                truths.put(truth.job.id, truth);
            }
        }
        List<SteppedJob> jobs =
                new ArrayList<>(truths.values().stream().map(Truth::job).toList());
        // The lines must suit all three worst jobs, of which the built-in words name only the first.
        Site site = new Site(folder)
                .settings("mail: {templates: own}")
                .write("own/paste.words", "{{#jobs}}job {{id}} on {{cluster}} {{/jobs}}");
        List<String> mails = mails(site, jobs);
        Set<String> options = new HashSet<>();
        int checked = 0;
        for (String finding : String.join("", mails).split("(?m)^\\* |^WHERE YOU RAN")) {
            Map<String, String> lines = Pattern.compile("#SBATCH --(?!mail)(\\S+)=(\\S+)")
                    .matcher(finding)
                    .results()
                    .collect(Collectors.toMap(line -> line.group(1), line -> line.group(2)));
            Matcher named = Pattern.compile("job\\s+(\\d+)\\s+on").matcher(finding);
            for (; !lines.isEmpty() && named.find(); checked++) {
                check(truths.get(Integer.valueOf(named.group(1))), lines, finding);
            }
            options.addAll(lines.keySet());
        }
        assertThat(checked).isGreaterThan(PEOPLE / 2);
        assertThat(options)
                .containsExactlyInAnyOrder("nodes", "ntasks", "ntasks-per-node", "cpus-per-task", "gres", "mem");
        Collections.shuffle(jobs, random);
        assertThat(mails(site, jobs)).as("in another order").isEqualTo(mails);
    }

    private static List<String> mails(Site site, List<SteppedJob> jobs) {
        site.write("jobs.psv", SteppedJob.export(jobs))
                .report("users", "--start=2026-11-01", "--end=2026-11-30", "--quiet")
                .ok();
        return IntStream.range(0, PEOPLE)
                .mapToObj(n -> site.read("out/reports/u" + n + ".txt"))
                .toList();
    }

    private static Truth invent(String user, Random habit, Random run) {
        int nodes = 1 + habit.nextInt(2) * habit.nextInt(5);
        int cpusOnNode = 8 << habit.nextInt(4);
        int nodeGb = 16 + habit.nextInt(700);
        int tasks = nodes * List.of(1, 2, 4, cpusOnNode, cpusOnNode).get(habit.nextInt(5));
        int busy = 1 + run.nextInt(nodes * cpusOnNode / (1 + habit.nextInt(6)));
        double gb = nodes * nodeGb * (0.01 + run.nextDouble() * 0.98 / (1 + habit.nextInt(8)));
        SteppedJob job = new SteppedJob(user, nodes, nodes * cpusOnNode, nodeGb);
        boolean killed = run.nextInt(30) == 0;
        job.ended(killed ? "OUT_OF_MEMORY" : "COMPLETED", 3600L * (20 + run.nextInt(300)));
        if (habit.nextInt(5) == 0) {
            job.batch((double) busy / nodes, gb / nodes);
        } else {
            job.idleBatch().srun(tasks, busy, gb / tasks);
        }
        int gpus = habit.nextInt(3) == 0 ? 4 << habit.nextInt(2) : 0;
        String model = habit.nextBoolean() ? "a100" : "h100";
        int used = 1 + run.nextInt(3);
        if (gpus > 0) {
            job.gpus(model, gpus * nodes).gpusInUse(used, gpus);
        }
        return new Truth(job, busy, killed ? nodes * nodeGb : gb, model, gpus, used);
    }

    private static void check(Truth truth, Map<String, String> lines, String finding) {
        SteppedJob job = truth.job;
        int nodes = number(lines, "nodes", job.nodes);
        assertThat(nodes).as(finding).isBetween(1, job.nodes);
        int tasks = number(lines, "ntasks", nodes * number(lines, "ntasks-per-node", 0));
        int cpus = tasks * number(lines, "cpus-per-task", 1);
        double kept = 1;
        if (tasks > 0) {
            assertThat(cpus).as(finding).isBetween(truth.busyCpus, job.cpus - 1);
            kept = (double) cpus / job.cpus;
        }
        if (lines.containsKey("gres")) {
            String[] gres = lines.get("gres").split(":");
            assertThat(gres[1]).as(finding).isEqualTo(truth.model);
            assertThat(Integer.parseInt(gres[2])).as(finding).isBetween(truth.usedOnNode, truth.gpusOnNode - 1);
            kept = Double.parseDouble(gres[2]) / truth.gpusOnNode;
        }
        // Without a line of its own, memory may shrink with the CPUs or GPUs.
        double nodeGb = lines.containsKey("mem")
                ? Integer.parseInt(lines.get("mem").replace("G", ""))
                : kept * job.nodeGb * job.nodes / nodes;
        assertThat(nodeGb).as(finding).isBetween(truth.gb / nodes, (double) job.nodeGb);
    }

    private static int number(Map<String, String> lines, String option, int otherwise) {
        return lines.containsKey(option) ? Integer.parseInt(lines.get(option)) : otherwise;
    }
}
