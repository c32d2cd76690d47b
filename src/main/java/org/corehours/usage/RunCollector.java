package org.corehours.usage;

/**
 * One sum over the runs of a period. A collector shares nothing with the others, and its result must not depend on the
 * order of the runs. Its size may grow with the number of people, but
 * not with the number of jobs.
 */
public interface RunCollector {
    void add(CountedRun run);

    /** Gets a run that Slurm still has as running, but whose time limit was over before the period. */
    default void addRunaway(CountedRun run) {}

    /** Is called once, after the last run. */
    default void finish() {}
}
