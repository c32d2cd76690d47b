package org.corehours.findings;

import org.apache.commons.lang3.CharUtils;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** Decides which runs are alike enough to be compared across nodes, and packs job ids into numbers. */
final class Batches {
    private static final long HOUR = 3600;
    private static final int MOST_JOB_DIGITS = 10;
    private static final int MOST_TASK_DIGITS = 8;
    private static final String SIGNS = " _+";
    private static final int TASK_BITS = 27;
    private static final int SIGN_BITS = 2;

    private Batches() {}

    /**
     * The hash is equal for the tasks of one array. It is also equal for one user's other jobs that ask for the same
     * resources, and were submitted in the same hour of the clock.
     */
    static long hashOf(CountedRun counted) {
        Run run = counted.run();
        UsageKey key = run.key();
        long hash = mix(
                mix(mix(0, key.cluster()), run.slurmCluster()),
                key.netid().inLowerCase().toString());
        int task = run.id().indexOf('_');
        if (task > 0) {
            return mix(hash, run.id().substring(0, task));
        }
        hash = mix(mix(hash, key.partition()), key.account());
        hash = mix(mix(mix(hash, run.cpus()), run.gpus()), run.limit());
        hash = mix(hash, Math.round(counted.footprint().heldNodeBytes()));
        return mix(hash, (run.submit() < 0 ? run.start() : run.submit()) / HOUR);
    }

    private static long mix(long hash, String text) {
        long mixed = hash;
        for (int i = 0; i < text.length(); i++) {
            mixed = (mixed ^ text.charAt(i)) * 0x100000001B3L;
        }
        return mix(mixed, text.length());
    }

    /** This is the finaliser of SplitMix64. The sample of batches needs hashes that are spread evenly. */
    private static long mix(long hash, long value) {
        long mixed = hash * 31 + value + 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        return mixed ^ mixed >>> 31;
    }

    /** Packed ids have the order of the jobs. Text that is not the id of one job becomes 0, which no job has. */
    static long packed(String jobId) {
        int end = Math.max(jobId.indexOf('_'), jobId.indexOf('+'));
        long job = number(jobId, 0, end < 0 ? jobId.length() : end, MOST_JOB_DIGITS);
        long task = end < 0 ? 0 : number(jobId, end + 1, jobId.length(), MOST_TASK_DIGITS);
        long sign = end < 0 ? 0 : SIGNS.indexOf(jobId.charAt(end));
        return job < 0 || task < 0 ? 0 : (job << SIGN_BITS | sign) << TASK_BITS | task;
    }

    /** The result is negative unless this part of the text is a number of at most so many digits. */
    private static long number(String text, int from, int to, int mostDigits) {
        long number = to > from && to - from <= mostDigits ? 0 : -1;
        for (int at = from; at < to && number >= 0; at++) {
            number = CharUtils.isAsciiNumeric(text.charAt(at)) ? 10 * number + text.charAt(at) - '0' : -1;
        }
        return number;
    }

    static String unpacked(long packed) {
        int sign = (int) (packed >> TASK_BITS) & ((1 << SIGN_BITS) - 1);
        String job = Long.toString(packed >> (SIGN_BITS + TASK_BITS));
        return sign == 0 ? job : job + SIGNS.charAt(sign) + (packed & ((1 << TASK_BITS) - 1));
    }
}
