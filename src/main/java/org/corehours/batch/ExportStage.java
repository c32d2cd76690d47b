package org.corehours.batch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.sacct.Export;
import org.corehours.sacct.ExportFile;
import org.corehours.sacct.PrivateData;
import org.corehours.sacct.Sacct;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;
import org.corehours.usage.Period;

/** The export step: takes the input files, or calls sacct. */
final class ExportStage {
    private final Context context;
    private final ReportRequest request;
    private final Workspace workspace;
    private final ExportCache cache;
    private final List<ExportFile> files = new ArrayList<>();

    /** Spools pipes now: they can be read only once, and a restart must know whether they still hold the same. */
    ExportStage(Context context, Workspace workspace) {
        this.context = context;
        this.request = context.request();
        this.workspace = workspace;
        this.cache = new ExportCache(request.state(), context.settings().accounting(), request.rules());
        Disk.delete(workspace.spool());
        request.inputs()
                .forEach(input ->
                        files.add(input.equals("-") ? spool(context.host().in(), "standard input") : file(input)));
    }

    private ExportFile file(String name) {
        Path path = Path.of(name);
        if (Files.isDirectory(path)) {
            throw Failure.badInput("--input " + name + " is a folder");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return Files.isRegularFile(path) ? new ExportFile(path, name) : spool(in, name);
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + name, e);
        }
    }

    private ExportFile spool(InputStream in, String name) {
        Path file = workspace.spool().resolve("input-" + files.size());
        Disk.write(file, in::transferTo);
        return new ExportFile(file, name);
    }

    /** Differs between two runs whose input does. */
    String identity() {
        return request.inputs().isEmpty()
                ? cache.folder().getFileName().toString()
                : files.stream().map(ExportFile::checksum).toList().toString();
    }

    Export export() {
        return new Export(files, request.format());
    }

    void take() {
        if (!request.inputs().isEmpty()) {
            return;
        }
        checkPrivateData();
        Path folder = request.mode() == ReportRequest.Mode.DRY_RUN ? cacheFolder() : workspace.slices();
        Sacct sacct = new Sacct(context.settings().accounting(), request.rules().zone(), context.host());
        List<Period> slices = sacct.slices(request.period());
        if (request.mode().isDurable()) {
            Disk.sweep(folder);
        }
        try (Console.Progress progress = context.console().progress("Calling sacct", slices.size())) {
            for (Period slice : slices) {
                Path file = folder.resolve(slice.first() + ".psv");
                if (Files.notExists(file)) {
                    workspace.dropCheckpoints();
                    sacct.fetch(slice, file);
                }
                files.add(new ExportFile(file, "sacct " + slice.first() + " to " + slice.last()));
                progress.advance(1);
            }
        }
    }

    private Path cacheFolder() {
        Instant now = context.host().clock().instant();
        cache.takenAt(now)
                .filter(taken -> !request.refresh())
                .ifPresentOrElse(
                        taken -> context.console()
                                .note("Reusing the export taken at " + taken + "; --refresh calls sacct again."),
                        () -> cache.begin(now));
        return cache.folder();
    }

    private void checkPrivateData() {
        Optional<String> problem = Optional.empty();
        try {
            problem = new PrivateData(context.settings().accounting(), context.host()).problem();
        } catch (Failure e) {
            context.host().stop().check();
            context.console().caution("cannot tell whether sacct hides other people's jobs: " + e.getMessage());
        }
        context.guard()
                .hear(problem.map(reason -> new Objection(Safeguard.PRIVATE_DATA, reason)).stream()
                        .toList());
    }

    void keepForDryRuns() {
        if (request.inputs().isEmpty() && request.mode().isDurable()) {
            cache.adopt(files, context.host().clock().instant());
        }
    }
}
