package org.corehours.sacct;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.corehours.host.StopSignal;
import org.corehours.sacct.text.Rejection;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;

/** Reads a whole export outside a Batch job, as often as needed. The export is indexed only once. */
public final class JobScan {

    /** More threads would only wait for the calling thread, which splits the records and takes the runs. */
    private static final int THREADS =
            Math.max(1, Math.min(3, Runtime.getRuntime().availableProcessors() - 1));

    private static final int BLOCKS_AHEAD = 4 * THREADS;

    private final Export export;
    private final CountingRules rules;
    private final StopSignal stop;
    private final RepeatIndex index;

    public JobScan(Export export, CountingRules rules, StopSignal stop) {
        this.export = export;
        this.rules = rules;
        this.stop = stop;
        this.index = RepeatIndex.of(export, rules.clusters(), stop);
    }

    /** Both consumers are called on the calling thread. */
    public ReadStatistics read(Consumer<CountedRun> sink, Consumer<Rejection> rejected) {
        return read(BlockParser::decode, sink, rejected);
    }

    /** Saves time by not decoding Jobstats payloads. The runs' efficiencies, and warnings about them, must not be used. */
    public ReadStatistics readHours(Consumer<CountedRun> sink) {
        return read((parser, jobs) -> jobs, sink, rejection -> {});
    }

    private ReadStatistics read(
            BiFunction<BlockParser, JobBlock, JobBlock> decode,
            Consumer<CountedRun> sink,
            Consumer<Rejection> rejected) {
        ReadStatistics statistics = new ReadStatistics();
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try (JobSource source = new JobSource(export, index, rules, statistics, stop)) {
            BlockParser parser = source.parser();
            Iterator<RecordBlock> blocks = Stream.generate(() -> source.nextBlock(Integer.MAX_VALUE))
                    .takeWhile(Objects::nonNull)
                    .iterator();
            Queue<CompletableFuture<RunBlock>> ahead = new ArrayDeque<>();
            while (blocks.hasNext() || !ahead.isEmpty()) {
                if (blocks.hasNext() && ahead.size() < BLOCKS_AHEAD) {
                    RecordBlock block = blocks.next();
                    ahead.add(CompletableFuture.supplyAsync(
                            () -> parser.normalise(decode.apply(parser, parser.parse(block))), pool));
                } else {
                    RunBlock runs = ahead.remove().join();
                    runs.rejections().forEach(rejected);
                    source.account(runs);
                    runs.runs().forEach(sink);
                }
            }
            source.finish(sink);
        } finally {
            pool.shutdownNow();
        }
        return statistics;
    }
}
