package org.corehours.usage;

/** The parts of GPUs that a run held, as Slurm's {@code gres/shard} and {@code gres/mps} count them. */
public record SharedGpus(long shards, long mps) {
    public static final SharedGpus NONE = new SharedGpus(0, 0);

    public boolean any() {
        return shards > 0 || mps > 0;
    }
}
