package org.corehours.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.corehours.usage.CountedRun;

/** Keeps the few jobs that lost most, whatever the order in which they are offered. A requeued job is listed once. */
final class WorstJobs {
    private static final Comparator<WorstJob> WORST_FIRST = Comparator.comparingDouble(WorstJob::lost)
            .reversed()
            .thenComparing(WorstJob::cluster)
            .thenComparing(WorstJob::id)
            .thenComparing(WorstJob::toString);

    private final int places;
    private final List<WorstJob> jobs = new ArrayList<>(0);

    /** The loss of the last job in a full list. It is kept here because every run is compared with it. */
    private double leastListed = Double.NEGATIVE_INFINITY;

    WorstJobs(int places) {
        this.places = places;
    }

    /** Most runs lose too little to be listed, so they are dropped before their {@link Demand} is computed. */
    void offer(CountedRun run, double lostSeconds, int threadsPerCore) {
        double lost = lostSeconds / 3600;
        if (hasRoomFor(lost)) {
            offer(WorstJob.of(run, lost, threadsPerCore));
        }
    }

    private boolean hasRoomFor(double lost) {
        return lost >= leastListed;
    }

    void offer(WorstJob job) {
        if (!hasRoomFor(job.lost())) {
            return;
        }
        for (int i = 0; i < jobs.size(); i++) {
            WorstJob known = jobs.get(i);
            if (known.id().equals(job.id()) && known.cluster().equals(job.cluster())) {
                if (WORST_FIRST.compare(known, job) <= 0) {
                    return;
                }
                jobs.remove(i);
                break;
            }
        }
        int found = Collections.binarySearch(jobs, job, WORST_FIRST);
        jobs.add(found < 0 ? -found - 1 : found, job);
        if (jobs.size() > places) {
            jobs.remove(places);
        }
        if (jobs.size() == places) {
            leastListed = jobs.get(places - 1).lost();
        }
    }

    List<WorstJob> list() {
        return List.copyOf(jobs);
    }
}
