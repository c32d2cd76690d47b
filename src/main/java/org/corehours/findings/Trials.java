package org.corehours.findings;

import java.util.Arrays;

/**
 * The completed and failed runs that had one node, packed into three numbers each. Beyond a fixed number of runs, it
 * keeps a sample of whole batches. The busiest users give up their batches first, because a user has only one vote on a
 * node. A batch's hash decides whether it stays, so neither its outcome nor the order of the export has a say.
 *
 * <p>A run takes 24 bytes, so the usual sample takes about 14 MB. Node failures are counted elsewhere, and are never sampled.
 */
final class Trials {
    static final int MOST_RUNS = 500_000;

    /** The number of a user, of a node or of a kept run fits into this many bits. */
    static final int INDEX_BITS = 21;

    static final long INDEX = (1L << INDEX_BITS) - 1;
    private static final double BATCH_HASHES = Math.pow(2, Long.SIZE - INDEX_BITS);
    private static final int WORDS = 3;

    private final int mostRuns;
    private long[] words = new long[0];
    private int size;
    private int pruneAt;

    /** How many runs each owner has in all, whether they were kept or not. */
    private long[] runsOf = new long[0];

    /** How many runs an owner keeps on average, at most. It only ever falls, so a dropped batch never comes back. */
    private long runsForEach = Long.MAX_VALUE;

    Trials(int mostRuns) {
        this.mostRuns = mostRuns;
        this.pruneAt = mostRuns + mostRuns / 8 + 1;
    }

    void add(long batchHash, int owner, int node, long start, boolean failed, long job) {
        if (owner >= runsOf.length) {
            runsOf = Arrays.copyOf(runsOf, 2 * owner + 1);
        }
        runsOf[owner]++;
        long batchAndOwner = (batchHash & ~INDEX) | owner;
        if (!isKept(batchAndOwner)) {
            return;
        }
        if (WORDS * size == words.length) {
            words = Arrays.copyOf(words, WORDS * Math.min(pruneAt, 16 * size + 1));
        }
        words[WORDS * size] = batchAndOwner;
        words[WORDS * size + 1] = (start << INDEX_BITS | node) << 1 | (failed ? 1 : 0);
        words[WORDS * size + 2] = job;
        if (++size == pruneAt) {
            prune();
        }
    }

    private boolean isKept(long batchAndOwner) {
        double share = (double) runsForEach / (double) runsOf[(int) (batchAndOwner & INDEX)];
        return (double) (batchAndOwner >>> INDEX_BITS) < share * BATCH_HASHES;
    }

    /** Drops the batches that are no longer in the sample. It must be called once more after the last run. */
    void prune() {
        if (Arrays.stream(runsOf).sum() > mostRuns) {
            runsForEach = Math.min(runsForEach, largestFairShare());
        }
        dropTheRest();
        // The share holds only on average, and an array that stays in the sample can have millions of tasks.
        while (size > INDEX) {
            runsForEach /= 2;
            dropTheRest();
        }
        if (pruneAt - size <= mostRuns / 16) {
            pruneAt += mostRuns / 8 + 1;
        }
    }

    private void dropTheRest() {
        int kept = 0;
        for (int run = 0; run < size; run++) {
            if (isKept(words[WORDS * run])) {
                System.arraycopy(words, WORDS * run, words, WORDS * kept++, WORDS);
            }
        }
        size = kept;
    }

    private long largestFairShare() {
        long[] counts = Arrays.stream(runsOf).sorted().toArray();
        long left = mostRuns;
        int whole = 0;
        while (counts[whole] * (counts.length - whole) <= left) {
            left -= counts[whole++];
        }
        return left / (counts.length - whole);
    }

    boolean isSample() {
        return runsForEach < Long.MAX_VALUE;
    }

    int size() {
        return size;
    }

    long batch(int run) {
        return words[WORDS * run] >>> INDEX_BITS;
    }

    int owner(int run) {
        return (int) (words[WORDS * run] & INDEX);
    }

    long start(int run) {
        return words[WORDS * run + 1] >> (INDEX_BITS + 1);
    }

    int node(int run) {
        return (int) (words[WORDS * run + 1] >> 1 & INDEX);
    }

    boolean failed(int run) {
        return (words[WORDS * run + 1] & 1) == 1;
    }

    long job(int run) {
        return words[WORDS * run + 2];
    }
}
