package org.corehours.records;

import java.util.List;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/**
 * Decides whether Slurm measured a job's work on all its nodes. If MPI starts through ssh, Slurm measures only the
 * first node, and a fully busy job then looks idle.
 */
final class NodeCoverage {
    /** Under this share of one CPU, a step did no work of its own. */
    static final double TRACE = 0.01;

    /** A job counts as measured only if at most this share of the CPU time that it held may have been missed. */
    private static final double MOST_UNSEEN = 0.15;

    private NodeCoverage() {}

    /** @param cpuSeconds all that the job is known to have used */
    static boolean isWhole(Run run, List<JobStep> steps, double cpuSeconds) {
        if (run.nodes() == 1) {
            return true;
        }
        double oneNode = (double) run.elapsed() * (double) run.cpus() / (double) run.nodes();
        if (steps.isEmpty()) {
            // If the job used more CPU time than one node can give, srun started its work on the other nodes.
            return cpuSeconds > Measurement.TOLERANCE * oneNode;
        }
        double allButOne = Measurement.TOLERANCE * oneNode * (double) (run.nodes() - 1);
        return cpuSeconds > Math.min(allButOne, oneNode * ((double) run.nodes() - 0.5))
                || wideStepsDidTheWork(run, steps)
                || narrowStepsCoveredAllNodes(run, steps, oneNode);
    }

    /**
     * Whether steps that span all nodes did the work. It is not enough that such a step exists, because it may be an
     * {@code srun hostname} before the real work.
     */
    private static boolean wideStepsDidTheWork(Run run, List<JobStep> steps) {
        double trace = TRACE * (double) run.elapsed();
        double script = steps.stream()
                .filter(step -> step.role() == JobStep.Role.SCRIPT)
                .mapToDouble(JobStep::cpuSeconds)
                .sum();
        double wide = 0;
        long wideSeconds = 0;
        boolean otherRanksSeen = false;
        for (JobStep step : steps) {
            // Open MPI starts a daemon on each of the other nodes, and the first node's ranks stay with the script.
            boolean otherNodes = step.isLaunched()
                    && step.nodes() == run.nodes() - 1
                    && step.tasks() == step.nodes()
                    && script >= trace;
            // With pam_slurm_adopt, what ssh started is counted in the extern step.
            boolean adopted =
                    !step.isLaunched() && step.role() != JobStep.Role.SCRIPT && step.cpuSeconds() >= script / 2;
            otherRanksSeen |= otherNodes || adopted;
            if (step.nodes() >= run.nodes() || otherNodes) {
                wide += step.cpuSeconds();
                wideSeconds += step.isLaunched() ? step.elapsed() : 0;
            }
        }
        // Parallel work in the script may be one node's part of a program that ssh started on all of them.
        double held = (double) run.elapsed() * (double) run.cpus();
        if (!otherRanksSeen
                && script > Measurement.TOLERANCE * (double) run.elapsed()
                && script * (double) (run.nodes() - 1) > MOST_UNSEEN * held) {
            return false;
        }
        boolean lasting = 2 * wideSeconds >= run.elapsed();
        double unseenAtWorst = lasting ? script : script * (double) (run.nodes() - 1);
        return wide >= Math.max(trace, unseenAtWorst / 2) || (lasting && script < trace);
    }

    /** If concurrent steps together held more CPUs than all nodes but one have, then they ran on all the nodes. */
    private static boolean narrowStepsCoveredAllNodes(Run run, List<JobStep> steps, double oneNode) {
        double held = steps.stream()
                .filter(step -> step.isLaunched() && step.nodes() < run.nodes())
                .filter(step -> step.cpuSeconds() >= TRACE * (double) step.elapsed())
                .mapToDouble(step -> (double) step.cpus() * (double) step.elapsed())
                .sum();
        return held > oneNode * ((double) run.nodes() - 0.9);
    }
}
