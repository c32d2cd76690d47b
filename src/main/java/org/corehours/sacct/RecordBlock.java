package org.corehours.sacct;

import java.util.BitSet;
import java.util.List;

/**
 * About 128 kB of an export, cut into records but not parsed.
 *
 * @param exactCopies marks the jobs whose bytes are identical to those of an earlier job
 * @param replayed whether the block comes from before a checkpoint. Such a block holds only the repeated runs, because
 *     checkpoints do not store them.
 */
public record RecordBlock(List<JobWithSteps> jobs, BitSet exactCopies, boolean replayed) {}
