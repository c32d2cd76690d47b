package org.corehours.ledger.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Invocation;
import org.corehours.launch.Objection;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.launch.Workspace;
import org.corehours.platform.Disk;
import org.corehours.platform.StopSignal;
import org.corehours.platform.Warnings;
import org.corehours.records.ReadStatistics;
import org.corehours.records.RecordOutcome;
import org.corehours.records.store.RunStore;
import org.jspecify.annotations.Nullable;

/** The steps that bring the input together with the store. Each takes up what the one before it has left here. */
public final class RunImport {

    private final Request request;
    private final Invocation command;
    private final StopSignal stop;
    private final Warnings warnings;
    private final Input input;
    private final RunStore store;
    private final ImportPlan plan;
    private final Staging listing;
    private final Staging steps;
    private @Nullable MergedRuns runs;

    RunImport(Invocation command, Workspace workspace, Input input, RunStore store, ImportPlan plan) {
        this.command = command;
        this.request = command.request();
        this.stop = command.host().stop();
        this.warnings = command.warnings();
        this.input = input;
        this.store = store;
        this.plan = plan;
        this.listing = new Staging("listed", input::listed, command, plan, workspace);
        this.steps = new Staging("by-id", input::byId, command, plan, workspace);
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
    CountingTasklet.Counts validate() {
        if (!input.byId().files().isEmpty()) {
            runs = MergedRuns.of(store, plan, listing.spool(), steps.spool(), stop);
        }
        ReadStatistics statistics = runs().statistics();
        statistics.firstRejections().forEach(rejection -> command.console().warn("rejected " + rejection));
        statistics.warningsFor(request.type()).forEach(warnings::add);
        runs().warnings().forEach(warnings::add);
        request.output().folder().ifPresent(out -> writeRejections(out.resolve("rejected.txt")));
        statistics.requireReadable(command.settings().safeguards().maxRejected());
        if (runs().listsOnePerson()) {
            input.doubt()
                    .ifPresent(reason -> command.guard()
                            .enforce(List.of(new Objection(
                                    Safeguard.PRIVATE_DATA,
                                    "sacct shows only one person's jobs, and corehours " + reason))));
        }
        return new CountingTasklet.Counts(statistics.read(), statistics.count(RecordOutcome.COUNTED));
    }

    /** The stored runs together with the input's. */
    MergedRuns runs() {
        return requireNonNull(runs, "the input has not been read yet");
    }

    public void writeRejections(Path file) {
        Disk.write(file, out -> {
            for (Iterator<String> lines = runs().rejections().iterator(); lines.hasNext(); ) {
                out.write((lines.next() + "\n").getBytes(UTF_8));
            }
        });
    }
}
