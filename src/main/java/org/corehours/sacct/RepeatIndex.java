package org.corehours.sacct;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.corehours.host.StopSignal;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.sacct.text.RawRecord;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.EndState;

/**
 * Lists the runs that appear more than once, and the jobs that were resized. A run cannot be taken out of the totals
 * again, so these must be known before adding starts.
 */
public final class RepeatIndex implements Serializable {
    private static final int BUCKETS = 256;

    /**
     * If more than this share of the jobs is repeated, the export is read once more to find the exact copies. That is
     * cheaper than keeping all the repeats in memory.
     */
    private static final double MANY = 0.1;

    private final long records;
    private final long[] repeated;
    private final long[] resized;

    /** Marks the exact copies, by the number of records before each. They add nothing, so they need not be merged. */
    private final BitSet exactCopies;

    private RepeatIndex(long records, long[] repeated, long[] resized, BitSet exactCopies) {
        this.exactCopies = exactCopies;
        this.records = records;
        this.resized = resized;
        this.repeated = repeated;
    }

    /** Reads the export once, holding 8 bytes for each job. */
    public static RepeatIndex of(Export export, ClusterRules clusters, StopSignal stop) {
        Builder builder = new Builder(export.format(), clusters, stop);
        export.files().forEach(builder::add);
        return builder.build();
    }

    /** Takes an export's files one by one, in their order. Only one thread at a time may use it. */
    public static final class Builder {

        private final ExportFormat format;
        private final JobParser parser;
        private final StopSignal stop;
        private final List<ExportFile> files = new ArrayList<>();

        /** Many small arrays are used, so that growing never needs memory for a second copy of all the hashes. */
        private final List<LongStream.Builder> buckets =
                Stream.generate(LongStream::builder).limit(BUCKETS).toList();

        private final LongStream.Builder resized = LongStream.builder();
        private long records;
        private long jobs;

        public Builder(ExportFormat format, ClusterRules clusters, StopSignal stop) {
            this.format = format;
            this.parser = new JobParser(format, clusters);
            this.stop = stop;
        }

        public Builder add(ExportFile file) {
            files.add(file);
            try (ExportReader entries = ExportReader.ofJobsOnly(file, format)) {
                for (JobWithSteps entry = entries.next(); entry != null; entry = entries.next()) {
                    stop.check();
                    records += entry.records();
                    if (entry.job() != null) {
                        add(entry.job());
                    }
                }
            }
            return this;
        }

        private void add(RawRecord job) {
            jobs++;
            long hash = parser.hash(job);
            buckets.get((int) (hash >>> 56)).add(hash);
            if (JobParser.endState(job) == EndState.RESIZED) {
                resized.add(parser.jobHash(job));
            }
        }

        public RepeatIndex build() {
            RepeatIndex index = new RepeatIndex(
                    records,
                    buckets.stream()
                            .flatMapToLong(RepeatIndex::repeatsIn)
                            .sorted()
                            .toArray(),
                    resized.build().sorted().toArray(),
                    new BitSet());
            return index.repeated.length > MANY * (double) jobs && records <= Integer.MAX_VALUE
                    ? index.withExactCopiesMarked(new Export(files, format), parser, stop)
                    : index;
        }
    }

    /**
     * If all copies of a run have identical bytes, the run needs no merging, and its first copy can be added at once.
     */
    private RepeatIndex withExactCopiesMarked(Export export, JobParser parser, StopSignal stop) {
        long[] firstCopies = new long[repeated.length];
        BitSet differing = new BitSet();
        BitSet found = new BitSet();
        int position = 0;
        try (ExportReader entries = new ExportReader(export.files(), export.format())) {
            for (JobWithSteps entry = entries.next(); entry != null; entry = entries.next()) {
                stop.check();
                int run = entry.job() == null ? -1 : Arrays.binarySearch(repeated, parser.hash(entry.job()));
                if (run >= 0 && firstCopies[run] == 0) {
                    firstCopies[run] = entry.fingerprint();
                } else if (run >= 0 && firstCopies[run] == entry.fingerprint()) {
                    found.set(position);
                } else if (run >= 0) {
                    differing.set(run);
                }
                position += entry.records();
            }
        }
        return new RepeatIndex(
                records, differing.stream().mapToLong(run -> repeated[run]).toArray(), resized, found);
    }

    private static LongStream repeatsIn(LongStream.Builder bucket) {
        long[] hashes = bucket.build().sorted().toArray();
        return IntStream.range(1, hashes.length)
                .filter(i -> hashes[i] == hashes[i - 1] && (i == 1 || hashes[i] != hashes[i - 2]))
                .mapToLong(i -> hashes[i]);
    }

    public long records() {
        return records;
    }

    /** How many runs have copies that must be merged. */
    public int size() {
        return repeated.length;
    }

    boolean isExactCopy(long position) {
        return position <= Integer.MAX_VALUE && exactCopies.get((int) position);
    }

    boolean isRepeated(RawRecord job, JobParser parser) {
        return (repeated.length > 0 && Arrays.binarySearch(repeated, parser.hash(job)) >= 0)
                || (resized.length > 0 && Arrays.binarySearch(resized, parser.jobHash(job)) >= 0);
    }
}
