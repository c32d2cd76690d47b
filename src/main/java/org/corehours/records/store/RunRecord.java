package org.corehours.records.store;

import org.corehours.usage.ClusterRules;
import org.corehours.usage.EndState;
import org.corehours.usage.Measurement;
import org.corehours.usage.Placement;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;
import org.jspecify.annotations.Nullable;

/**
 * What is on record about one run. It has Slurm's own names. Aliases, sponsors, prices and time zones apply when it is read.
 *
 * @param jobstats is null if Jobstats has no figures for the run
 */
public record RunRecord(
        RunNames names,
        RunTimes times,
        Held held,
        Placement placement,
        @Nullable Measurement jobstats,
        StepSummary steps) {

    /** The name in the reports of a cluster that the input does not name. */
    public static final String UNNAMED_CLUSTER = "cluster";

    /** The cluster under the name that the reports use. */
    public String clusterIn(ClusterRules clusters) {
        return nameOf(names.cluster(), clusters);
    }

    public static String nameOf(String asInSlurm, ClusterRules clusters) {
        return clusters.name(asInSlurm.isEmpty() ? UNNAMED_CLUSTER : asInSlurm);
    }

    /** Whether the job went on at another size, as another run. */
    public boolean isResized() {
        return names.state().equalsIgnoreCase("RESIZING");
    }

    public RunRecord with(@Nullable Measurement summary) {
        return new RunRecord(names, times, held, placement, summary, steps);
    }

    public RunRecord with(StepSummary summary) {
        return new RunRecord(names, times, held, placement, jobstats, summary);
    }

    /**
     * Merges this record with a record of the same run that is imported later. The later one wins, unless this one has got
     * further. The winner takes from the other record whatever it lacks.
     */
    public RunRecord updatedBy(RunRecord later) {
        boolean isAhead = times.isAheadOf(later.times) || followsResize(later);
        RunRecord winner = isAhead ? this : later;
        RunRecord other = isAhead ? later : this;
        return new RunRecord(
                winner.names.completedBy(other.names, winner.times.progress() == other.times.progress()),
                winner.times.completedBy(other.times),
                winner.held.completedBy(other.held),
                winner.placement.completedBy(other.placement),
                winner.jobstats != null ? winner.jobstats : other.jobstats,
                steps.updatedBy(later.steps));
    }

    /** Without Submit, the runs of a resized job may look like one. The last of them then has all the time. */
    private boolean followsResize(RunRecord other) {
        return times.hasEnded() && !isResized() && other.isResized() && !other.times.hasSubmit();
    }

    /** The run as the figures see it. */
    public Run toRun(ClusterRules clusters) {
        return new Run(
                new UsageKey(
                        clusterIn(clusters),
                        names.partition().isEmpty() ? "all" : names.partition(),
                        names.user(),
                        names.account()),
                names.cluster(),
                names.id(),
                endState(),
                times.start(),
                times.begin(),
                times.finish(),
                times.elapsed(),
                held.cpus(),
                Math.max(0, held.gpus()),
                Math.max(1, held.nodes()),
                held.gpuModels(),
                held.billing(),
                times.waited(),
                times.isRunaway(),
                names.state(),
                times.limit(),
                times.submit(),
                held.sharedGpus(),
                names.qos(),
                placement,
                names.jobName());
    }

    /** With cgroup v2, only a step says that the job was killed for memory. */
    private EndState endState() {
        EndState stated = EndState.of(names.state());
        if (stated == EndState.UNKNOWN && times.progress() == RunTimes.Progress.RUNNING) {
            return EndState.RUNNING;
        }
        return stated == EndState.FAILED && steps.killedForMemory() ? EndState.OUT_OF_MEMORY : stated;
    }
}
