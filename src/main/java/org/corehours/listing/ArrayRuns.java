package org.corehours.listing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.usage.CountedRun;
import org.corehours.usage.NetId;

/** Gathers the runs of arrays. An array's id alone is not unique, because ids repeat between clusters and over time. */
final class ArrayRuns {
    /** A task can still be requeued for a short time after it ended, and that gives it a new submit time. */
    static final long SECONDS_TO_REQUEUE = 3600;

    private record Key(String cluster, NetId netid, String id) {}

    private final Map<Key, List<CountedRun>> runs = new HashMap<>();

    void add(String arrayId, CountedRun run) {
        runs.computeIfAbsent(new Key(run.key().cluster(), run.key().netid(), arrayId), absent -> new ArrayList<>())
                .add(run);
    }

    /** Returns one line for each array. */
    Stream<JobLine> lines() {
        return runs.values().stream()
                .flatMap(sameId -> separate(sameId).stream())
                .map(JobLine::new);
    }

    /** Slurm reuses an id only after every task with that id has ended, so a later submission is another array. */
    private static List<List<CountedRun>> separate(List<CountedRun> sameId) {
        sameId.sort(Comparator.comparingLong(counted -> counted.run().submit()));
        List<List<CountedRun>> arrays = new ArrayList<>();
        long lastFinish = 0;
        for (CountedRun counted : sameId) {
            if (arrays.isEmpty() || counted.run().submit() > lastFinish + SECONDS_TO_REQUEUE) {
                arrays.add(new ArrayList<>());
            }
            arrays.get(arrays.size() - 1).add(counted);
            lastFinish = Math.max(lastFinish, counted.run().finish());
        }
        return arrays;
    }
}
