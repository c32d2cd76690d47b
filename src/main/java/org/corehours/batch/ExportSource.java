package org.corehours.batch;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.ingest.InputFiles;
import org.corehours.ingest.RollingExport;
import org.corehours.ingest.SacctExport;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.Export;
import org.corehours.sacct.ExportFile;
import org.corehours.sacct.RepeatIndex;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.settings.Settings;
import org.corehours.usage.ReportType;

/** Where a job's export comes from: the files of {@code --input}, or else slices from sacct. */
public final class ExportSource implements Supplier<Export> {
    private final ReportRequest request;
    private final Settings settings;
    private final Host host;
    private final Workspace workspace;
    private final ExportCache cache;
    private final SacctExport sacct;
    private final Optional<Export> given;
    private final Optional<RollingExport> rolling;

    /** The index of the files that have been handed to another thread so far. */
    private Optional<CompletableFuture<RepeatIndex.Builder>> earlyIndex = Optional.empty();

    ExportSource(ReportRequest request, Settings settings, Host host, Workspace workspace) {
        this.request = request;
        this.settings = settings;
        this.host = host;
        this.workspace = workspace;
        this.cache = new ExportCache(request.basePath().state(), settings.accounting(), request.rules());
        this.sacct = new SacctExport(settings.accounting(), request.rules().zone(), host);
        this.rolling = Optional.of(request.basePath().state().resolve("watch"))
                .filter(any -> request.type() == ReportType.WATCH)
                .map(folder -> new RollingExport(settings, request.rules(), host, folder));
        this.given = InputFiles.take(request.input().files(), request.input().format(), workspace.spool(), host.in());
    }

    public boolean callsSacct() {
        return given.isEmpty();
    }

    public SacctExport sacct() {
        return sacct;
    }

    /** Calls sacct for each slice that is not there yet, and returns how many that were. A dry run reuses its last export. */
    public int fetch(Console console) {
        if (rolling.isPresent()) {
            return rolling.get().fetch(workspace.slices(), workspace.isDurable());
        }
        if (request.mode() == Mode.DRY_RUN) {
            cache.prepare(host.clock().instant(), request.input().refresh(), console);
        }
        return sacct.fetch(
                request.period(),
                folder(),
                List.of(),
                List.of(),
                console,
                workspace::dropCheckpoints,
                this::startIndexing);
    }

    @Override
    public Export get() {
        ExportFormat format = request.input().format();
        return given.or(() -> rolling.map(days -> days.in(workspace.slices(), format)))
                .orElseGet(() -> sacct.in(folder(), request.period(), format));
    }

    private Path folder() {
        return request.mode() == Mode.DRY_RUN ? cache.folder() : workspace.slices();
    }

    /** Indexing needs no database, so for files that are already there it can begin while Spring starts. */
    void startIndexing() {
        given.ifPresent(export -> export.files().forEach(this::startIndexing));
    }

    /** Another thread indexes the file after the earlier ones. A slice is so indexed while sacct fetches the next. */
    private void startIndexing(ExportFile file) {
        earlyIndex = Optional.of(earlyIndex
                .orElseGet(() -> CompletableFuture.completedFuture(
                        new RepeatIndex.Builder(request.input().format(), settings.clusters(), host.stop())))
                .thenApplyAsync(builder -> builder.add(file)));
    }

    public RepeatIndex index() {
        Optional<RepeatIndex> early = earlyIndex.map(builder -> builder.join().build());
        // The builder holds a hash of every job.
        earlyIndex = Optional.empty();
        return early.orElseGet(() -> RepeatIndex.of(get(), settings.clusters(), host.stop()));
    }

    /** Changes when the export may have changed. For files, it costs a pass over their bytes. */
    String identity() {
        return given.map(Export::checksum).orElseGet(cache::key);
    }

    /** Keeps sacct's slices, so that a dry run afterwards shows what was sent. */
    void keepForDryRuns() {
        if (callsSacct() && rolling.isEmpty()) {
            cache.adopt(get().files(), host.clock().instant());
        }
    }
}
