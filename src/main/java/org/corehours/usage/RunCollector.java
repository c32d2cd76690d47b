package org.corehours.usage;

import java.io.Serializable;

/**
 * One sum over the runs of an export. A collector shares nothing with the others, and its result must not depend on the
 * order of the runs. A checkpoint saves it by Java serialisation, so its size may grow with the number of people, but
 * not with the number of jobs.
 */
public interface RunCollector extends Serializable {
    void add(CountedRun run);

    /** Is called once, after the last run. */
    default void finish() {}
}
