package org.corehours.findings;

import org.corehours.usage.CountedRun;
import org.corehours.usage.EndState;
import org.corehours.usage.Run;

/**
 * A job that a report names, with the facts that are needed to suggest a better request.
 *
 * @param lost the lost hours, or for memory the lost GB-hours
 */
public record WorstJob(String cluster, String slurmCluster, String id, EndState endState, double lost, Demand demand) {

    static WorstJob of(CountedRun counted, double lost, int threadsPerCore) {
        Run run = counted.run();
        return new WorstJob(
                run.key().cluster(),
                run.slurmCluster(),
                run.id(),
                run.endState(),
                lost,
                Demand.of(counted, threadsPerCore));
    }
}
