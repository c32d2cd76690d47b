package org.corehours.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.mail.Mailing;
import org.corehours.mail.Smtp;
import org.springframework.batch.core.step.Step;

/** The monthly job, in running order. A dry run is the same job on an in-memory database, and sends nothing. */
final class MonthlyJob {
    private final Context context;
    private final ReportRequest request;
    private final Optional<Smtp> server;

    /** @param server for a run that sends */
    MonthlyJob(Context context, Optional<Smtp> server) {
        this.context = context;
        this.request = context.request();
        this.server = server;
    }

    /** @param previous the mailing that this run corrects */
    void run(Optional<Mailing> previous) {
        Workspace workspace = new Workspace(request, context.database());
        boolean resumable = false;
        try {
            run(workspace, previous);
        } catch (RuntimeException e) {
            // After a refusal or bad input, the next run should see fresh data.
            resumable = request.mode().isDurable() && Failure.of(e).exitCode() == ExitCode.FAILED;
            throw e;
        } finally {
            if (!resumable) {
                workspace.discard();
            }
        }
    }

    private void run(Workspace workspace, Optional<Mailing> previous) {
        ExportStage export = new ExportStage(context, workspace);
        try (IngestStage ingest = new IngestStage(context, workspace, export::export);
                FiguresStage figures = new FiguresStage(context, ingest::intake);
                Jobs jobs = new Jobs(context.database(), context.host().stop())) {
            ArchiveStage archive = new ArchiveStage(context, workspace, figures::figures);
            ScriptsStage scripts = new ScriptsStage(context, figures::figures);
            RenderStage render = new RenderStage(context, figures::figures, archive::hash, previous);
            Steps step = jobs.steps();
            List<Step> steps = new ArrayList<>(List.of(
                    step.tasklet("export", export::take),
                    step.tasklet("index", ingest::index),
                    step.chunks("ingest", 1, ingest),
                    step.chunks("people", 500, figures),
                    step.tasklet("storage", figures::readStorage),
                    step.tasklet("guard", figures::guard),
                    step.chunks("archive", 10_000, archive),
                    step.tasklet("debug-scripts", scripts::writeDebugScripts),
                    step.tasklet("sbatch-templates", scripts::writeTemplates),
                    step.chunks("render", 200, render),
                    step.tasklet("tidy", () -> {
                        export.keepForDryRuns();
                        workspace.discard();
                    })));
            server.ifPresent(smtp -> steps.add(send(step, smtp, render::mailings)));

            String name = request.type() + "-report";
            String identity = request.mode().isDurable() ? identity(export, previous) : "";
            if (!jobs.isUnfinished(name, identity)) {
                workspace.startAfresh();
            }
            jobs.run(name, identity, steps);
        }
    }

    /** Only the last step, for mailings whose outbox is already filled. */
    void sendOnly(List<Mailing> mailings) {
        try (Jobs jobs = new Jobs(context.database(), context.host().stop())) {
            // The outbox is all that this job resumes from, so each run is an instance of its own.
            jobs.run(
                    request.type() + "-delivery",
                    UUID.randomUUID().toString(),
                    List.of(send(jobs.steps(), server.orElseThrow(), () -> mailings)));
        }
    }

    private Step send(Steps step, Smtp smtp, Supplier<List<Mailing>> mailings) {
        return step.chunks("send", 100, new SendStage(context, smtp, mailings));
    }

    /** All that the checkpoints depend on. If any of it has changed, the job starts afresh. */
    private String identity(ExportStage export, Optional<Mailing> previous) {
        return List.of(
                        request.release(),
                        Workspace.CHECKPOINT_FORMAT,
                        request.mode(),
                        request.rules(),
                        request.format(),
                        export.identity(),
                        previous.map(Mailing::revision))
                .toString();
    }
}
