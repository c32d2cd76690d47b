package org.corehours.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.corehours.archive.Archive;
import org.corehours.archive.UsageCsv;
import org.corehours.disk.Disk;
import org.corehours.report.Figures;
import org.corehours.sacct.Fate;
import org.corehours.usage.UsageRow;

/** The archive step: the usage table as CSV, for the archive and {@code --out}, and the history. */
final class ArchiveStage implements Chunked<UsageRow> {
    private final Context context;
    private final Workspace workspace;
    private final Supplier<Figures> figures;
    private final StringBuilder table = new StringBuilder(UsageCsv.HEADER);

    ArchiveStage(Context context, Workspace workspace, Supplier<Figures> figures) {
        this.context = context;
        this.workspace = workspace;
        this.figures = figures;
    }

    @Override
    public Iterator<UsageRow> open() {
        return figures.get().table().rows().iterator();
    }

    @Override
    public void write(List<UsageRow> rows) {
        table.append(UsageCsv.lines(rows));
    }

    @Override
    public void finish() {
        ReportRequest request = context.request();
        request.out().ifPresent(out -> Disk.write(out.resolve("usage.csv"), table.toString()));
        if (!request.mode().isDurable()) {
            return;
        }
        Archive archive = new Archive(request.basePath());
        Path file = archive.store(request.period(), table.toString());
        archive.history().record(figures.get().tally(), figures.get().directory());
        Path rejected = archive.folder().resolve("rejected_" + request.period().inFileNames() + ".txt");
        if (figures.get().intake().count(Fate.REJECTED) > 0) {
            Disk.copy(workspace.rejected(), rejected);
        } else {
            Disk.delete(rejected);
        }
        context.console().note("Archived " + file + ".");
    }

    /** Tells one usage table from another. */
    String hash() {
        return UUID.nameUUIDFromBytes(table.toString().getBytes(UTF_8)).toString();
    }
}
