package org.corehours.records;

import java.util.List;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Rejection;
import org.jspecify.annotations.Nullable;

/**
 * A job record, with the records that follow it up to the next job.
 *
 * @param job is null before a file's first job, and when a long stretch without a job is continued
 * @param straySteps how many steps belong to some other job
 */
public record JobWithSteps(@Nullable RawRecord job, List<RawRecord> steps, int straySteps, List<Rejection> rejections) {

    int records() {
        return (job == null ? 0 : 1) + steps.size() + straySteps + rejections.size();
    }

    /** Returns roughly how many bytes of memory these records take. */
    long weight() {
        long weight = 200L * records() + (job == null ? 0 : job.length());
        for (RawRecord step : steps) {
            weight += step.length();
        }
        return weight;
    }
}
