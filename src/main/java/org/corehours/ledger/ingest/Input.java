package org.corehours.ledger.ingest;

import java.util.List;
import java.util.Optional;
import org.corehours.launch.Request;
import org.corehours.launch.Workspace;
import org.corehours.platform.Console;
import org.corehours.platform.Host;
import org.corehours.records.Export;
import org.corehours.records.text.ExportFormat;
import org.corehours.settings.Settings;
import org.corehours.usage.Days;
import org.corehours.usage.Period;

/** Where a job's records come from: the files of {@code --input}, or else sacct. */
public final class Input {

    private final Request request;
    private final Workspace workspace;
    private final Console console;
    private final SacctExport sacct;
    private final boolean callsSacct;
    private Optional<String> doubt = Optional.empty();
    private Export listed;
    private Export byId;

    Input(Request request, Settings settings, Host host, Workspace workspace, Console console) {
        ExportFormat format = request.input().format();
        this.request = request;
        this.workspace = workspace;
        this.console = console;
        this.sacct = new SacctExport(settings.accounting(), request.rules().zone(), host);
        this.callsSacct = request.input().files().isEmpty();
        this.byId = new Export(List.of(), format);
        this.listed = InputFiles.take(request.input().files(), format, workspace.file("piped"), host.in())
                .orElse(byId);
    }

    public boolean callsSacct() {
        return callsSacct;
    }

    SacctExport sacct() {
        return sacct;
    }

    /** Notes why Slurm could not say whether sacct hides other people's jobs. */
    void doubt(String reason) {
        doubt = Optional.of(reason);
        console.warn(reason);
    }

    Optional<String> doubt() {
        return doubt;
    }

    void list(List<Period> days, Days withSteps) {
        ExportFormat format = request.input().format();
        listed = request.series()
                .map(series -> sacct.listMore(days, withSteps, series.listings(), format, console))
                .orElseGet(() ->
                        sacct.list(days, withSteps, List.of(), List.of(), workspace.file("slices"), format, console));
    }

    void fetch(List<WantedJobs.Batch> jobs) {
        byId = sacct.fetch(jobs, workspace.file("steps"), request.input().format(), console);
    }

    /** The records of the listed days. */
    Export listed() {
        return listed;
    }

    /** The records of the jobs that were asked for by their ids. */
    Export byId() {
        return byId;
    }
}
