package org.corehours.sacct;

import java.util.BitSet;
import java.util.List;

/**
 * About 128 kB of an export, cut into records but not parsed.
 *
 * @param exactCopies which of the jobs repeat an earlier one to the byte
 * @param replayed from before a checkpoint. Such a block holds only the repeated runs, which no checkpoint has.
 */
public record RecordBlock(List<JobWithSteps> jobs, BitSet exactCopies, boolean replayed) {}
