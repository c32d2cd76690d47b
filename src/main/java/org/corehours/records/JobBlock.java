package org.corehours.records;

import java.util.List;
import org.corehours.records.text.Rejection;

/**
 * A block of parsed job records.
 *
 * @param comments each job's AdminComment, until they have been decoded
 */
public record JobBlock(
        List<JobRecord> jobs, List<String> comments, List<Rejection> rejections, ReadStatistics statistics) {}
