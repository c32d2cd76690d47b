package org.corehours.usage;

import java.util.stream.LongStream;

/**
 * Counts queue waits in fixed buckets. The buckets are exact up to a minute. After that each doubling has 32 buckets,
 * so the middle of a bucket is within 2% of every wait in it.
 */
final class WaitHistogram {
    private static final int BITS = 5;
    private static final long LONGEST = (1L << 40) - 1;

    private final long[] counts = new long[bucketOf(LONGEST) + 1];
    private long shortest = Long.MAX_VALUE;
    private long longest;

    private static int bucketOf(long seconds) {
        int shift = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(seconds) - BITS);
        return (shift << BITS) + (int) (seconds >> shift);
    }

    private static long middleOf(int bucket) {
        int shift = Math.max(0, (bucket >> BITS) - 1);
        return ((long) (bucket - (shift << BITS)) << shift) + (1L << shift) / 2;
    }

    void add(long seconds) {
        counts[bucketOf(Math.min(LONGEST, seconds))]++;
        shortest = Math.min(shortest, seconds);
        longest = Math.max(longest, seconds);
    }

    long size() {
        return LongStream.of(counts).sum();
    }

    /** The percentile is computed by the nearest-rank method. */
    long percentile(int percent) {
        long rank = (size() * percent + 99) / 100;
        int bucket = 0;
        for (long seen = counts[0]; seen < rank; seen += counts[bucket]) {
            bucket++;
        }
        return Math.max(shortest, Math.min(longest, middleOf(bucket)));
    }
}
