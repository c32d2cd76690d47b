package org.corehours.findings;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gives advice about idle GPUs. */
final class GpuAdvice {
    private static final Pattern MODEL = Pattern.compile("[a-z0-9][a-z0-9_.+-]*");

    private GpuAdvice() {}

    static Fix of(List<Demand> jobs, MemoryAdvice memory) {
        long held = Demand.most(jobs, Demand::gpus);
        long needed = Demand.most(jobs, Demand::neededGpus);
        if (needed == 0) {
            return Fix.inWords(Fix.Advice.GPUS_NEVER_USED, 0, (double) held);
        }
        if (jobs.stream().anyMatch(Demand::gpusFromPeak)) {
            // A peak of 100 out of 400 may be one busy GPU, or four GPUs that are each a quarter busy and all needed.
            return Fix.inWords(held > 1 ? Fix.Advice.GPUS_PEAK_LOW : Fix.Advice.GPUS_UNDERFED, 0, (double) held);
        }
        if (jobs.stream().allMatch(job -> job.neededGpus() >= job.gpus())) {
            return Fix.inWords(Fix.Advice.GPUS_UNDERFED, 0, (double) held);
        }
        return fewerOnEachNode(jobs, memory).orElse(Fix.inWords(Fix.Advice.GPUS_SPARE, needed, (double) held));
    }

    /** If the GPU model is not recorded, no line is given, because it could drop the model that the script names. */
    private static Optional<Fix> fewerOnEachNode(List<Demand> jobs, MemoryAdvice memory) {
        Demand first = jobs.get(0);
        long needed = Demand.most(jobs, Demand::neededGpusOnNode);
        if (!Demand.agree(jobs, job -> List.of(job.gpuModel(), job.nodes()))
                || !MODEL.matcher(first.gpuModel()).matches()
                || !jobs.stream().allMatch(job -> job.isEven() && job.gpus() % job.nodes() == 0)
                || needed >= Demand.least(jobs, job -> job.gpus() / job.nodes())) {
            return Optional.empty();
        }
        // --gres counts GPUs per node, and a script that uses --gpus may not state its nodes, so --nodes is set too.
        List<Fix.Line> lines = List.of(
                Fix.Option.NODES.set(first.nodes()), Fix.Option.GPUS.set("gpu:" + first.gpuModel() + ":" + needed));
        long held = Demand.most(jobs, job -> job.gpus() / job.nodes());
        return memory.keepingEnough(lines, jobs, job -> (double) (needed * job.nodes()) / (double) job.gpus(), 1)
                .map(all -> new Fix(Fix.Advice.FEWER_GPUS, needed, (double) held, all));
    }
}
