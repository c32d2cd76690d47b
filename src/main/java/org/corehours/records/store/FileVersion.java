package org.corehours.records.store;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;

/**
 * One day's file, as corehours wrote it.
 *
 * @param open how many of its runs had not ended
 * @param hasSteps whether sacct has been asked for the steps of any of them
 * @param until the first second in which none of its runs counts
 * @param clusters the clusters of its runs, under Slurm's names
 * @param kept whether it has been replaced, and was kept under a numbered name so that it can be put back
 */
public record FileVersion(
        long checksum, int runs, int open, boolean hasSteps, long until, SortedSet<String> clusters, boolean kept) {

    static FileVersion of(byte[] bytes, List<RunRecord> runs) {
        return new FileVersion(
                checksumOf(bytes),
                runs.size(),
                (int) runs.stream().filter(run -> run.times().isOpen()).count(),
                runs.stream().anyMatch(run -> run.steps().fetched()),
                runs.stream().mapToLong(run -> run.times().until()).max().orElse(0),
                runs.stream().map(run -> run.names().cluster()).collect(Collectors.toCollection(TreeSet::new)),
                false);
    }

    public static long checksumOf(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return checksum.getValue();
    }

    FileVersion withChecksum(long other) {
        return new FileVersion(other, runs, open, hasSteps, until, clusters, kept);
    }

    FileVersion asKept() {
        return new FileVersion(checksum, runs, open, hasSteps, until, clusters, true);
    }
}
