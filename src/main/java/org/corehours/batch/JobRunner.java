package org.corehours.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.mail.Mailing;
import org.corehours.mailing.ReportJob;
import org.corehours.mailing.Revision;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.state.Database;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;

/** Prepares what a job needs before Spring starts, and keeps its workspace if the job may be restarted. */
final class JobRunner implements ReportJob {
    private final Jobs jobs;
    private final ReportRequest request;

    private final Database database;
    private final List<Object> beans;

    JobRunner(Jobs jobs, ReportRequest request, Settings settings, Host host, Database database) {
        this.jobs = jobs;
        this.request = request;

        this.database = database;
        this.beans = new ArrayList<>(List.of(request, settings, host, database));
    }

    /** Offers the jobs more of what the command has made already. */
    JobRunner withBeans(Object... more) {
        beans.addAll(List.of(more));
        return this;
    }

    @Override
    public void run(Revision revision) {
        Workspace workspace = new Workspace(request);
        boolean resumable = false;
        try {
            run(workspace, revision);
        } catch (RuntimeException e) {
            // After a refusal or bad input, the next command must see fresh data.
            resumable = workspace.isDurable() && Failure.of(e).exitCode() == ExitCode.FAILED;
            throw e;
        } finally {
            if (!resumable) {
                workspace.discard();
            }
        }
    }

    private void run(Workspace workspace, Revision revision) {
        workspace.begin();
        try (BatchApplication batch = start(jobs.main(), workspace, revision)) {
            batch.launch(
                    parameters().addLong("revision", (long) revision.number()).toJobParameters());
        }
    }

    @Override
    public void deliver(List<Mailing> mailings) {
        try (BatchApplication batch = start(jobs.delivery(), new Backlog(mailings))) {
            // This job resumes from the outbox alone, so each launch is an instance of its own.
            batch.launch(parameters()
                    .addString("launch", UUID.randomUUID().toString())
                    .toJobParameters());
        }
    }

    @Override
    public void discardProgress() {
        Workspace workspace = new Workspace(request);
        if (!workspace.servesAnotherPeriod()) {
            workspace.discard();
        }
    }

    private BatchApplication start(Class<?> configuration, Object... ofThisJob) {
        return new BatchApplication(
                configuration,
                database,
                Stream.concat(beans.stream(), Stream.of(ofThisJob)).toList());
    }

    private JobParametersBuilder parameters() {
        return new JobParametersBuilder()
                .addString("type", request.type().toString())
                .addLocalDate("start", request.period().first())
                .addLocalDate("end", request.period().last())
                .addString("mode", request.mode().toString());
    }
}
