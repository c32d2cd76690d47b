package org.corehours.ledger.ingest;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.corehours.platform.Failure;
import org.corehours.platform.Heap;

/** Does some work on several cores, and hands the results to the calling thread in their order. */
final class InOrder {

    private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

    /** Work waits while so many runs are in memory. A day with more runs is then worked on alone. */
    private static final long MOST_RUNS_AT_ONCE = 100_000;

    private record Pending<R>(CompletableFuture<R> result, long runs) {}

    private InOrder() {}

    static <T, R> void process(Iterator<T> items, ToLongFunction<T> runsIn, Function<T, R> work, Consumer<R> sink) {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            Queue<Pending<R>> ahead = new ArrayDeque<>();
            Heap heap = new Heap();
            long runsAhead = 0;
            while (items.hasNext()) {
                T item = items.next();
                long runs = runsIn.applyAsLong(item);
                while (ahead.size() > THREADS || (!ahead.isEmpty() && runsAhead + runs > MOST_RUNS_AT_ONCE)) {
                    runsAhead -= deliver(ahead, sink);
                }
                heap.collectIfGrown();
                ahead.add(new Pending<>(CompletableFuture.supplyAsync(() -> work.apply(item), pool), runs));
                runsAhead += runs;
            }
            while (!ahead.isEmpty()) {
                deliver(ahead, sink);
            }
        } catch (CompletionException e) {
            throw Failure.of(e);
        } finally {
            pool.shutdownNow();
        }
    }

    private static <R> long deliver(Queue<Pending<R>> ahead, Consumer<R> sink) {
        Pending<R> first = ahead.remove();
        sink.accept(first.result.join());
        return first.runs;
    }
}
