package org.corehours.records;

import java.util.List;

/** About 128 kB of an export, cut into records but not parsed. */
public record RecordBlock(List<JobWithSteps> jobs) {}
