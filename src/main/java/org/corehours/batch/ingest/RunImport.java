package org.corehours.batch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.Workspace;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.host.StopSignal;
import org.corehours.host.Warnings;
import org.corehours.ingest.ImportPlan;
import org.corehours.ingest.LedgerSource;
import org.corehours.ingest.MergedRuns;
import org.corehours.ingest.SacctExport;
import org.corehours.ingest.Spool;
import org.corehours.ingest.WantedJobs;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.ReadStatistics;
import org.corehours.sacct.RecordOutcome;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.store.RunStore;
import org.jspecify.annotations.Nullable;

/** The steps that bring the input together with the store. Each takes up what the one before it has left here. */
public final class RunImport {

    private final ReportRequest request;
    private final Settings settings;
    private final StopSignal stop;
    private final Warnings warnings;
    private final Input input;
    private final RunStore store;
    private final ImportPlan plan;
    private final Staging listing;
    private final Staging steps;
    private @Nullable MergedRuns runs;

    RunImport(
            ReportRequest request,
            Settings settings,
            Host host,
            Console console,
            Warnings warnings,
            Workspace workspace,
            Input input,
            RunStore store,
            ImportPlan plan) {
        this.request = request;
        this.settings = settings;
        this.stop = host.stop();
        this.warnings = warnings;
        this.input = input;
        this.store = store;
        this.plan = plan;
        this.listing = new Staging("listed", input::listed, request, plan, workspace, host, console);
        this.steps = new Staging("by-id", input::byId, request, plan, workspace, host, console);
    }

    Staging listing() {
        return listing;
    }

    Staging steps() {
        return steps;
    }

    /** Compares the listing with the store, and asks sacct for the jobs that the two together lack. */
    CountingTasklet.Counts fetchSteps() {
        runs = MergedRuns.of(store, plan, listing.spool(), Spool.empty(), stop);
        List<WantedJobs.Batch> wanted = runs.wantedJobs();
        input.fetch(wanted);
        SacctExport.remarksOn(input.byId()).forEach(warnings::add);
        return new CountingTasklet.Counts(runs.statistics().read(), wanted.size());
    }

    /** Takes in the jobs that were fetched by their ids, says what became of the records, and refuses an input that cannot be read. */
    CountingTasklet.Counts validate(Console console, Guard guard) {
        if (!input.byId().files().isEmpty()) {
            runs = MergedRuns.of(store, plan, listing.spool(), steps.spool(), stop);
        }
        ReadStatistics statistics = runs().statistics();
        statistics.firstRejections().forEach(rejection -> console.warn("rejected " + rejection));
        statistics.warnings().forEach(warnings::add);
        runs().warnings().forEach(warnings::add);
        request.output().folder().ifPresent(out -> writeRejections(out.resolve("rejected.txt")));
        statistics.requireReadable(settings.safeguards().maxRejected());
        if (runs().listsOnePerson()) {
            input.doubt()
                    .ifPresent(reason -> guard.enforce(List.of(new Objection(
                            Safeguard.PRIVATE_DATA, "sacct shows only one person's jobs, and corehours " + reason))));
        }
        return new CountingTasklet.Counts(statistics.read(), statistics.count(RecordOutcome.COUNTED));
    }

    /** The stored runs together with the input's. */
    public MergedRuns runs() {
        return requireNonNull(runs, "the input has not been read yet");
    }

    public LedgerSource ledgers() {
        return new LedgerSource(
                runs(), request.basePath().archive(), request.basePath().sums(), request.release(), settings, warnings);
    }

    public void writeRejections(Path file) {
        Disk.write(file, out -> {
            for (Iterator<String> lines = runs().rejections().iterator(); lines.hasNext(); ) {
                out.write((lines.next() + "\n").getBytes(UTF_8));
            }
        });
    }
}
