package org.corehours.sacct;

import java.util.List;
import org.corehours.sacct.text.Rejection;

/**
 * A block of parsed job records.
 *
 * @param comments each job's AdminComment, until they have been decoded
 */
public record JobBlock(
        List<JobRecord> jobs, List<String> comments, List<Rejection> rejections, ReadStatistics statistics) {}
