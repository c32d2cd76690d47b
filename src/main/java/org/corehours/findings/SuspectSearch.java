package org.corehours.findings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.corehours.usage.NetId;

/**
 * Tests whether jobs fail on a node more often than their likes fail elsewhere. Each user has one vote on each node, so
 * that one user's broken array cannot blame the nodes that it filled.
 *
 * <p>Only {@link Batches} that ran on several nodes, and that have both completed and failed runs, show anything about a node.
 * A batch's share of failures is the chance that its run would fail on a healthy node. {@link Votes} compares the failed votes
 * with those chances.
 *
 * <p>The test cannot find a node that breaks only jobs with several nodes. It can miss a node that was bad for only a few days.
 * A suspect need not be broken, because an older CPU or a smaller local disk can also make jobs fail.
 */
final class SuspectSearch {
    /** A user on one of Slurm's clusters. Two clusters can have one name in the reports. */
    record Owner(NetId netid, String slurmCluster) {}

    private final Trials trials;
    private final List<Owner> owners;

    /** For each run, how many runs its batch had on other nodes. It is 0 if the batch shows nothing about nodes. */
    private final int[] elsewhere;

    /** For each run, its batch's share of failures. */
    private final double[] chance;

    SuspectSearch(Trials trials, List<Owner> owners) {
        this.trials = trials;
        this.owners = owners;
        this.elsewhere = new int[trials.size()];
        this.chance = new double[trials.size()];
    }

    /** Returns the result for the number of each node that has a vote. */
    Map<Integer, Votes.Result> results() {
        forEachGroup(IntStream.range(0, trials.size()), trials::batch, this::weigh);
        long nodesTested = usable().map(trials::node).distinct().count();
        Map<Integer, Votes.Result> results = new HashMap<>();
        forEachGroup(
                usable(),
                trials::node,
                runs -> results.put(trials.node(runs[0]), votes(runs).result(nodesTested)));
        return results;
    }

    private IntStream usable() {
        return IntStream.range(0, trials.size()).filter(run -> elsewhere[run] > 0);
    }

    private void weigh(int[] batch) {
        long failures = batch.length == 1
                ? 0
                : Arrays.stream(batch).filter(trials::failed).count();
        if (failures == 0 || failures == batch.length) {
            return;
        }
        forEachGroup(Arrays.stream(batch), trials::node, here -> {
            for (int run : here) {
                elsewhere[run] = batch.length - here.length;
                chance[run] = (double) failures / batch.length;
            }
        });
    }

    /** A user's vote is the first run on the node, from the batch that has the most runs elsewhere. */
    private Votes votes(int[] runsOnNode) {
        Comparator<Integer> preferred = Comparator.<Integer>comparingInt(run -> -elsewhere[run])
                .thenComparingLong(trials::start)
                .thenComparingLong(trials::job)
                .thenComparingLong(trials::batch);
        Map<NetId, Integer> chosen = new HashMap<>();
        for (int run : runsOnNode) {
            chosen.merge(owners.get(trials.owner(run)).netid(), run, BinaryOperator.minBy(preferred));
        }
        Votes votes = new Votes();
        for (int run : chosen.values()) {
            votes.add(chance[run], trials.failed(run) ? Optional.of(jobOf(run)) : Optional.empty());
        }
        return votes;
    }

    private FailedJob jobOf(int run) {
        return new FailedJob(owners.get(trials.owner(run)).slurmCluster(), Batches.unpacked(trials.job(run)));
    }

    /** Groups runs by sorting plain numbers, because a map of so many batches would take ten times the memory. */
    private static void forEachGroup(IntStream runs, IntToLongFunction keyOf, Consumer<int[]> group) {
        long[] sorted = runs.mapToLong(run -> keyOf.applyAsLong(run) << Trials.INDEX_BITS | run)
                .toArray();
        Arrays.sort(sorted);
        int from = 0;
        for (int to = 1; to <= sorted.length; to++) {
            if (to == sorted.length || sorted[to] >> Trials.INDEX_BITS != sorted[from] >> Trials.INDEX_BITS) {
                int[] members = new int[to - from];
                for (int i = 0; i < members.length; i++) {
                    members[i] = (int) (sorted[from + i] & Trials.INDEX);
                }
                group.accept(members);
                from = to;
            }
        }
    }
}
