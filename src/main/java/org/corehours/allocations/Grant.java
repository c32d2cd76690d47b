package org.corehours.allocations;

import org.corehours.usage.Period;

/** An allocation from the file with its days, both ends included. */
public record Grant(Allocation allocation, Period days) {}
