package org.corehours.batch;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.sacct.Export;
import org.corehours.sacct.Fate;
import org.corehours.sacct.Ingest;
import org.corehours.sacct.Intake;
import org.corehours.sacct.RepeatIndex;
import org.jspecify.annotations.Nullable;

/** The index and ingest steps. A chunk is a stretch of records, and what is committed is the totals up to its end. */
final class IngestStage implements Chunked<Intake>, AutoCloseable {
    private final Context context;
    private final Workspace workspace;
    private final Supplier<Export> export;
    private final RejectedFile rejected;
    private @Nullable CompletableFuture<RepeatIndex> indexing;
    private @Nullable RepeatIndex index;
    private @Nullable Ingest ingest;
    private Console.@Nullable Progress progress;
    private Intake intake;

    IngestStage(Context context, Workspace workspace, Supplier<Export> export) {
        this.context = context;
        this.workspace = workspace;
        this.export = export;
        this.rejected = new RejectedFile(workspace.rejected());
        this.intake = new Intake(context.request().rules());
        beginIndexing();
    }

    /** Where the files are there already, indexing need not wait for Spring to start. It touches no database. */
    private void beginIndexing() {
        if (!context.request().inputs().isEmpty() && !workspace.has("index")) {
            indexing = CompletableFuture.supplyAsync(this::freshIndex);
        }
    }

    void index() {
        index = workspace.load("index", RepeatIndex::read).orElseGet(() -> {
            progress = context.console().progress("Looking for repeats", Console.UNKNOWN_TOTAL);
            RepeatIndex fresh = indexing == null ? freshIndex() : indexing.join();
            close();
            workspace.save("index", fresh::write);
            return fresh;
        });
    }

    private RepeatIndex freshIndex() {
        return RepeatIndex.of(
                export.get(), context.settings().clusters(), context.host().stop());
    }

    @Override
    public Iterator<Intake> open() {
        long records = requireNonNull(index).records();
        workspace
                .load("intake", in -> Intake.read(in, context.request().rules()))
                .ifPresent(saved -> {
                    intake = saved;
                    context.console().note("Resuming after record " + saved.read() + " of " + records + ".");
                });
        rejected.keepFirst(intake.count(Fate.REJECTED));
        Console.Progress bar = context.console().progress("Reading jobs", records);
        bar.advance(intake.read());
        Ingest reader = new Ingest(export.get(), index, intake, context.host().stop());
        progress = bar;
        ingest = reader;
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !reader.isFinished();
            }

            @Override
            public Intake next() {
                long before = intake.read();
                reader.advance(context.request().chunkRecords(), rejected::add);
                bar.advance(intake.read() - before);
                return intake;
            }
        };
    }

    @Override
    public void write(List<Intake> chunk) {
        rejected.flush();
        workspace.save("intake", intake::write);
    }

    @Override
    public void finish() {
        close();
        intake.firstRejections().forEach(rejection -> context.console().caution("rejected " + rejection));
        intake.warnings().forEach(context.console()::warn);
        context.request().out().ifPresent(out -> Disk.copy(workspace.rejected(), out.resolve("rejected.txt")));
        intake.requireUsable(context.settings().safeguards().maxRejected());
        context.console()
                .note("Read " + intake.read() + " records; " + intake.count(Fate.COUNTED) + " runs fall in "
                        + context.request().period() + ".");
    }

    Intake intake() {
        return intake;
    }

    @Override
    public void close() {
        if (progress != null) {
            progress.close();
        }
        if (ingest != null) {
            ingest.close();
        }
        progress = null;
        ingest = null;
    }
}
