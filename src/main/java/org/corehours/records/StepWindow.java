package org.corehours.records;

import org.corehours.usage.CountingRules;

/**
 * The seconds for which an export is taken to have all steps. sacct leaves out the steps outside the days that it is asked
 * for, and sums TotalCPU without them.
 */
public record StepWindow(long from, long to) {

    /** When sacct is asked for jobs by their ids, it gives all their steps. */
    public static final StepWindow ALL_TIME = new StepWindow(Long.MIN_VALUE, Long.MAX_VALUE);

    public static StepWindow of(CountingRules rules) {
        return new StepWindow(
                rules.period().startSecond(rules.zone()), rules.period().endSecond(rules.zone()));
    }

    boolean isAllTime() {
        return equals(ALL_TIME);
    }

    boolean encloses(long start, long finish) {
        return from <= start && finish <= to;
    }
}
