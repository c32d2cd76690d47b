package org.corehours.sacct;

import java.util.List;
import org.corehours.sacct.text.Rejection;
import org.corehours.usage.CountedRun;

/**
 * A block that is ready to be added up.
 *
 * @param repeated copies of the runs that come more than once, which count only once they are merged
 * @param statistics the counts of all the block's other records
 */
public record RunBlock(
        List<CountedRun> runs, List<JobRecord> repeated, List<Rejection> rejections, ReadStatistics statistics) {

    public RunBlock withoutRuns() {
        return new RunBlock(List.of(), repeated, rejections, statistics);
    }
}
