package org.corehours.findings;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** The times at which Slurm lost one node under running jobs, and what those jobs had used. */
final class Outages {
    /** Jobs that end at most this many seconds apart died together. */
    private static final long TOGETHER = 300;

    private record Death(long time, FailedJob job) implements Comparable<Death> {
        private static final Comparator<Death> LATEST_FIRST = Comparator.comparingLong(Death::time)
                .reversed()
                .thenComparing(death -> death.job().id())
                .thenComparing(death -> death.job().slurmCluster());

        @Override
        public int compareTo(Death other) {
            return LATEST_FIRST.compare(this, other);
        }
    }

    /** The first and the last second of each failure. */
    private final NavigableMap<Long, Long> failures = new TreeMap<>();

    private final TreeSet<Death> latest = new TreeSet<>();
    private long jobs;
    private long cpuSeconds;

    void addLost(long moreCpuSeconds) {
        cpuSeconds += moreCpuSeconds;
    }

    void addDeath(long time, FailedJob job) {
        jobs++;
        latest.add(new Death(time, job));
        if (latest.size() > FailedJob.MOST_FOR_A_NODE) {
            latest.pollLast();
        }
        long first = time;
        long last = time;
        for (Map.Entry<Long, Long> near = failures.floorEntry(time + TOGETHER);
                near != null && near.getValue() >= time - TOGETHER;
                near = failures.floorEntry(time + TOGETHER)) {
            first = Math.min(first, near.getKey());
            last = Math.max(last, near.getValue());
            failures.remove(near.getKey());
        }
        failures.put(first, last);
    }

    int failures() {
        return failures.size();
    }

    long jobs() {
        return jobs;
    }

    long cpuSeconds() {
        return cpuSeconds;
    }

    List<FailedJob> latestJobs() {
        return latest.stream().map(Death::job).toList();
    }
}
