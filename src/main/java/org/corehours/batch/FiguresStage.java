package org.corehours.batch;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.corehours.archive.Archive;
import org.corehours.archive.History;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.people.Directory;
import org.corehours.report.Figures;
import org.corehours.report.Recipient;
import org.corehours.sacct.Intake;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.settings.StorageSettings;
import org.corehours.storage.Quota;
import org.corehours.storage.Storage;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.Tally;
import org.corehours.usage.Trend;
import org.corehours.usage.UsageTable;
import org.jspecify.annotations.Nullable;

/** The people, storage and guard steps, which between them turn the totals into the figures. */
final class FiguresStage implements Chunked<String>, AutoCloseable {
    private final Context context;
    private final Supplier<Intake> intake;
    private final Directory directory;
    private Storage storage = Storage.NONE;
    private @Nullable Figures figures;

    FiguresStage(Context context, Supplier<Intake> intake) {
        this.context = context;
        this.intake = intake;
        this.directory = new Directory(context.settings(), context.host().environment(), context.console());
    }

    @Override
    public Iterator<String> open() {
        return intake.get().tally().netids().iterator();
    }

    @Override
    public void write(List<String> netids) {
        directory.addUsers(netids);
    }

    void readStorage() {
        StorageSettings settings = context.settings().storage();
        if (context.request().type() != ReportType.SPONSORS || !Storage.isWanted(settings)) {
            return;
        }
        List<Quota> quotas;
        try {
            quotas = Storage.quotas(settings);
        } catch (Failure e) {
            if (e.exitCode() != ExitCode.FAILED) {
                throw e;
            }
            context.console().warn("storage is left out of the reports: " + e.getMessage());
            return;
        }
        storage = Storage.of(settings, quotas, directory, context.console());
    }

    void guard() {
        figures = assemble();
        Guard.requireConsistent(figures);
        figures.idleClusters()
                .forEach(cluster -> context.console()
                        .warn("the cluster " + cluster
                                + " is in accounting.clusters and has no jobs; is it spelt as in sacctmgr?"));
        Set<String> unknown = new TreeSet<>(context.request().only());
        figures.recipients().forEach(recipient -> unknown.remove(recipient.netid()));
        if (!unknown.isEmpty()) {
            throw Failure.badInput("--only: there is no " + figures.type() + " report for " + String.join(", ", unknown)
                    + " in this period");
        }
        context.guard().hear(Objection.toFigures(figures));
    }

    private Figures assemble() {
        ReportRequest request = context.request();
        Tally tally = intake.get().tally();
        History history = new Archive(request.basePath()).history();
        UsageTable table = UsageTable.of(tally, directory);
        Period before = new Period(
                request.period().first().minusMonths((long)
                        Math.ceil(request.period().months())),
                request.period().first().minusDays(1));
        SortedSet<String> lost = new TreeSet<>();
        Trend trend = new Trend(request.type(), tally, directory, half -> {
            Optional<List<HistoryRow>> rows = history.read(half, context.console());
            rows.filter(found -> before.overlaps(half))
                    .ifPresent(found -> found.forEach(row -> lost.add(
                            context.settings().clusters().name(row.key().cluster()))));
            return rows;
        });
        table.rows().forEach(row -> lost.remove(row.cluster()));
        return new Figures(
                request.type(),
                context.settings(),
                intake.get(),
                directory,
                table,
                Recipient.all(request.type(), table, directory),
                trend,
                List.copyOf(lost),
                storage,
                LocalDate.ofInstant(
                        context.host().clock().instant(), request.rules().zone()));
    }

    Figures figures() {
        return requireNonNull(figures);
    }

    @Override
    public void close() {
        directory.close();
    }
}
