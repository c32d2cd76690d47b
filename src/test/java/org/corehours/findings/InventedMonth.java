package org.corehours.findings;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.EndState;
import org.corehours.usage.Footprint;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.Placement;
import org.corehours.usage.Run;
import org.corehours.usage.RunNormaliser;
import org.corehours.usage.SharedGpus;
import org.corehours.usage.UsageKey;

/**
 * November 2026 on 100 nodes, with 60 users and 25,000 jobs. A batch fills one node before it takes another, and each
 * user keeps to a part of the cluster. Of the batches, 8% are broken: they fail always, half of the time, or until their
 * owner mends them.
 */
final class InventedMonth {
    static final CountingRules RULES = new CountingRules(
            Period.monthFrom(LocalDate.of(2026, 11, 1)), ZoneOffset.UTC, Counting.PERIOD, new ClusterRules(Map.of()));
    static final String BAD_NODE = "c42";
    private static final Footprint FOOTPRINT =
            new Footprint(Footprint.Spread.EVEN, 0, 0, false, 0, 0, Footprint.NO_CEILING, false, 0);
    private static final RunNormaliser NORMALISER = new RunNormaliser(RULES);

    private InventedMonth() {}

    /** {@link #BAD_NODE} kills this share of its jobs. */
    static List<CountedRun> runs(long seed, double killed) {
        Random random = new Random(seed);
        List<CountedRun> runs = new ArrayList<>();
        for (int batch = 1; runs.size() < 25_000; batch++) {
            int user = (int) (60 * Math.pow(random.nextDouble(), 1.5));
            int size = (int) Math.exp(random.nextDouble() * Math.log(200));
            int perNode = 1 << random.nextInt(4);
            int fault = random.nextDouble() < 0.08 ? 1 + random.nextInt(3) : 0;
            boolean isArray = random.nextBoolean();
            long submit = RULES.period().startSecond(ZoneOffset.UTC) + random.nextInt(29 * 86_400);
            int node = 0;
            for (int task = 0; task < size; task++) {
                node = task % perNode == 0 ? (user * 7 + random.nextInt(75)) % 100 : node;
                boolean broken = fault == 1 || (fault == 2 && random.nextBoolean()) || (fault == 3 && task < size / 2);
                boolean failed = broken
                        || random.nextDouble() < 0.03
                        || (BAD_NODE.equals("c" + node) && random.nextDouble() < killed);
                String id = isArray ? batch * 1000 + "_" + task : Integer.toString(batch * 1000 + task);
                runs.add(run("u" + user, id, "c" + node, submit, submit + task, failed));
            }
        }
        return runs;
    }

    static CountedRun run(String user, String id, String node, long submit, long start, boolean failed) {
        Run run = new Run(
                new UsageKey("alder", "cpu", NetId.of(user), "lab"),
                "alder",
                id,
                failed ? EndState.FAILED : EndState.OTHER,
                start,
                start,
                start + 600,
                600,
                4,
                0,
                1,
                Map.of(),
                4,
                0,
                false,
                failed ? "FAILED" : "COMPLETED",
                0,
                submit,
                SharedGpus.NONE,
                "normal",
                new Placement(node, "", 0),
                "");
        return NORMALISER.normalise(run, null, FOOTPRINT);
    }

    static NodeFigures figures(List<CountedRun> runs, int mostRuns) {
        NodeCollector collector = new NodeCollector(RULES, mostRuns);
        runs.forEach(collector::add);
        collector.finish();
        return collector.figures().orElseThrow();
    }
}
