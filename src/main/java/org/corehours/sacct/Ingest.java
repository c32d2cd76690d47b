package org.corehours.sacct;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.corehours.host.Failure;
import org.corehours.host.StopSignal;
import org.jspecify.annotations.Nullable;

/**
 * Reads an export into an {@link Intake}, a stretch at a time. The calling thread splits the lines and adds up; parsing
 * and Jobstats decoding, which are most of the work, run on all cores.
 */
public final class Ingest implements AutoCloseable {
    private static final int BLOCK_BYTES = 1 << 17;
    private static final int MOST_THREADS = 8;

    /** An entry in types. A job record that was there and is null here never ran. */
    private record Parsed(
            Entry entry,
            @Nullable JobRecord job,
            boolean repeated,
            @Nullable Rejection rejection) {}

    private final int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    private final ExecutorService pool = Executors.newFixedThreadPool(threads);
    private final Supplier<JobParser> parsers;
    private final Entries entries;
    private final RepeatIndex index;
    private final Repeats repeats;
    private final Intake intake;
    private final StopSignal stop;
    private long position;
    private boolean finished;

    /** Carries on from wherever the intake has got to. */
    public Ingest(Export export, RepeatIndex index, Intake intake, StopSignal stop) {
        this.parsers = ThreadLocal.withInitial(
                () -> new JobParser(export.format(), intake.tally().rules().clusters()))::get;
        this.entries = new Entries(export.files(), export.format());
        this.index = index;
        this.repeats = new Repeats(export.format().zone());
        this.intake = intake;
        this.stop = stop;
        this.finished = intake.read() > 0 && intake.read() == index.records();
    }

    public boolean isFinished() {
        return finished;
    }

    /** Adds about this many more records, and hands over a line of text for each one rejected. */
    public void advance(long records, Consumer<String> rejected) {
        catchUp();
        long goal = position + records;
        Deque<CompletableFuture<List<Parsed>>> underWay = new ArrayDeque<>();
        boolean more = true;
        // The last stretch must also see the end, so that a checkpoint of all records is a finished one.
        while (more && (position < goal || position >= index.records())) {
            stop.check();
            List<Entry> block = nextBlock(goal);
            more = !block.isEmpty();
            underWay.add(CompletableFuture.supplyAsync(
                    () -> block.stream().map(this::parse).toList(), pool));
            if (underWay.size() > 2 * threads) {
                underWay.remove().join().forEach(parsed -> add(parsed, rejected));
            }
        }
        underWay.forEach(block -> block.join().forEach(parsed -> add(parsed, rejected)));
        if (!more) {
            finish();
        }
    }

    /** Passes the records that the intake already holds. Repeated runs are in no checkpoint, and are gathered again. */
    private void catchUp() {
        while (position < intake.read()) {
            stop.check();
            Entry entry = entries.next();
            if (entry == null) {
                throw changed();
            }
            position += entry.records();
            if (entry.job() != null && index.isRepeated(entry.job(), parsers.get())) {
                Optional.ofNullable(parse(entry).job()).ifPresent(repeats::add);
            }
        }
    }

    private List<Entry> nextBlock(long goal) {
        List<Entry> block = new ArrayList<>();
        long weight = 0;
        while (block.isEmpty() || (weight < BLOCK_BYTES && position < goal)) {
            Entry entry = entries.next();
            if (entry == null) {
                break;
            }
            block.add(entry);
            weight += entry.weight();
            position += entry.records();
        }
        return block;
    }

    private Parsed parse(Entry entry) {
        RawRecord raw = entry.job();
        if (raw == null) {
            return new Parsed(entry, null, false, null);
        }
        JobParser parser = parsers.get();
        try {
            return new Parsed(
                    entry,
                    parser.parse(raw, entry.steps(), intake.tally()::concerns),
                    index.isRepeated(raw, parser),
                    null);
        } catch (JobParser.Unreadable e) {
            return new Parsed(entry, null, false, new Rejection(raw.file(), raw.line(), e.cause()));
        }
    }

    private void add(Parsed parsed, Consumer<String> rejected) {
        Entry entry = parsed.entry();
        intake.countRead(entry.records());
        intake.count(Fate.STEPS, (long) entry.steps().size() + entry.straySteps());
        if (parsed.rejection() != null) {
            reject(parsed.rejection(), rejected);
        } else if (parsed.job() == null) {
            intake.count(Fate.NEVER_RAN, entry.job() == null ? 0 : 1);
        } else if (parsed.repeated()) {
            repeats.add(parsed.job());
        } else {
            intake.add(parsed.job());
        }
        entry.rejections().forEach(rejection -> reject(rejection, rejected));
    }

    private void reject(Rejection rejection, Consumer<String> rejected) {
        intake.reject(rejection);
        rejected.accept(rejection.toString());
    }

    private void finish() {
        if (position != index.records()) {
            throw changed();
        }
        intake.count(Fate.DUPLICATE, repeats.drain(intake::add));
        intake.countJoined(entries.joinedLines());
        intake.tally().unifySpellings();
        finished = true;
    }

    private static Failure changed() {
        return Failure.badInput("the input changed while it was being read; run again once it is complete");
    }

    @Override
    public void close() {
        pool.shutdownNow();
        entries.close();
    }
}
