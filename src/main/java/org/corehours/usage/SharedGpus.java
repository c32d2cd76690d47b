package org.corehours.usage;

/** The parts of GPUs that a run held, as Slurm's {@code gres/shard} and {@code gres/mps} count them. */
public record SharedGpus(long shards, long mps) {
    public static final SharedGpus NONE = new SharedGpus(0, 0);

    public static SharedGpus of(long shards, long mps) {
        return shards == 0 && mps == 0 ? NONE : new SharedGpus(shards, mps);
    }

    public boolean any() {
        return shards > 0 || mps > 0;
    }
}
