package org.corehours.sacct;

import java.util.List;
import org.corehours.sacct.text.Rejection;

/**
 * A block of parsed job records.
 *
 * @param statistics the counts of the block's records that hold no run
 */
public record JobBlock(List<Job> jobs, List<Rejection> rejections, ReadStatistics statistics) {
    /** @param comment the AdminComment, until it has been decoded */
    record Job(JobRecord record, String comment, boolean repeated) {}
}
