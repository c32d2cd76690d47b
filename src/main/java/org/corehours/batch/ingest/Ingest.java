package org.corehours.batch.ingest;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Supplier;
import org.corehours.batch.Checkpoint;
import org.corehours.batch.CountsListener;
import org.corehours.batch.ExportSource;
import org.corehours.batch.ProgressListener;
import org.corehours.batch.Workspace;
import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.ingest.ExportTotals;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.Export;
import org.corehours.sacct.JobSource;
import org.corehours.sacct.ReadStatistics;
import org.corehours.sacct.RecordOutcome;
import org.corehours.sacct.RepeatIndex;
import org.corehours.sacct.RunBlock;
import org.corehours.settings.Settings;
import org.corehours.usage.RunCollector;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStream;

/**
 * The state of the ingest step: the open export, and the totals so far. It saves the totals every {@code --chunk-records}
 * records. Later steps get the finished totals from it, also if Batch has skipped the step.
 */
final class Ingest implements ItemStream, Supplier<ExportTotals> {

    private final ReportRequest request;
    private final Settings settings;
    private final Host host;
    private final Console console;
    private final Supplier<Export> export;
    private final Supplier<RepeatIndex> index;
    private final Checkpoint<ExportTotals> checkpoint;
    private final RejectedFile rejected;
    private final ProgressListener<RunBlock> progress;
    private @Nullable ExportTotals totals;
    private @Nullable JobSource source;
    private long resumedAfter;
    private long savedAfter;

    Ingest(
            ReportRequest request,
            Settings settings,
            Host host,
            Console console,
            Workspace workspace,
            ExportSource export,
            Supplier<RepeatIndex> index) {
        this.request = request;
        this.settings = settings;
        this.host = host;
        this.console = console;
        this.export = export;
        this.index = index;
        this.checkpoint = workspace.checkpoint("totals", ExportTotals.class);
        this.rejected = new RejectedFile(workspace.rejected());
        this.progress = new ProgressListener<>(
                console,
                "Reading jobs",
                () -> index.get().records(),
                block -> block.statistics().read());
    }

    @Override
    public ExportTotals get() {
        if (totals == null) {
            Optional<ExportTotals> saved = checkpoint.find();
            saved.ifPresent(restored -> console.note("Resuming after record "
                    + restored.statistics().read() + " of " + index.get().records() + "."));
            totals = saved.orElseGet(() -> ExportTotals.empty(request.rules(), settings));
        }
        return totals;
    }

    JobSource source() {
        return requireNonNull(source);
    }

    RejectedFile rejected() {
        return rejected;
    }

    ProgressListener<RunBlock> progress() {
        return progress;
    }

    @Override
    public void open(ExecutionContext context) {
        ReadStatistics statistics = get().statistics();
        resumedAfter = statistics.read();
        savedAfter = resumedAfter;
        progress.advance(resumedAfter);
        rejected.keepFirst(statistics.count(RecordOutcome.REJECTED));
        source = new JobSource(export.get(), index.get(), request.rules(), statistics, host.stop());
    }

    /** Batch calls this in the transaction of each chunk. */
    @Override
    public void update(ExecutionContext context) {
        long read = get().statistics().read();
        context.putLong(CountsListener.RECORDS, read - resumedAfter);
        if (read - savedAfter >= request.input().chunkRecords()
                && read < index.get().records()) {
            save();
        }
    }

    /** Adds each repeated run once, which completes the totals. */
    void finish() {
        source().finish(get()::add);
        get().collectors().forEach(RunCollector::finish);
        save();
    }

    private void save() {
        rejected.flush();
        checkpoint.save(get());
        savedAfter = get().statistics().read();
    }

    @Override
    public void close() {
        if (source != null) {
            source.close();
            source = null;
        }
    }
}
