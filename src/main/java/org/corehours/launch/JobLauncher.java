package org.corehours.launch;

import org.corehours.platform.Database;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.beans.factory.config.SingletonBeanRegistry;
import org.springframework.context.support.GenericApplicationContext;

/** Launches a command's jobs, each in a Spring context of its own, so that one job's memory is free before the next begins. */
public final class JobLauncher implements AutoCloseable {
    private final Class<?> site;
    private final Task task;
    private final Invocation invocation;
    private final Database database;
    private final Workspace workspace;

    /** {@code site} is the configuration with the beans that only the application as a whole can put together. */
    public JobLauncher(Class<?> site, Task task, Invocation invocation, Database database) {
        this.site = site;
        this.task = task;
        this.invocation = invocation;
        this.database = database;
        this.workspace = new Workspace(invocation.request());
    }

    /** Runs the task's job. It carries on from an interrupted job for the same revision of the mailing. */
    public void runTask(int revision) {
        boolean resumable = false;
        try {
            workspace.begin();
            run(task.job(), new JobParametersBuilder().addLong("revision", (long) revision));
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

    public void run(Class<?> job, JobParametersBuilder parameters) {
        Request request = invocation.request();
        try (BatchApplication batch = new BatchApplication(this::offerTo, BatchConfiguration.class, site, job)) {
            batch.launch(parameters
                    .addString("type", request.type().toString())
                    .addLocalDate("start", request.period().first())
                    .addLocalDate("end", request.period().last())
                    .addString("mode", request.mode().toString())
                    .toJobParameters());
        }
    }

    /** These four exist before Spring starts, and the context does not close them. */
    private void offerTo(GenericApplicationContext context) {
        SingletonBeanRegistry beans = context.getBeanFactory();
        beans.registerSingleton("task", task);
        beans.registerSingleton("invocation", invocation);
        beans.registerSingleton("database", database);
        beans.registerSingleton("workspace", workspace);
    }

    /** Drops what an interrupted job for the same period has saved. */
    public void discardProgress() {
        if (!workspace.servesAnotherPeriod()) {
            workspace.discard();
        }
    }

    @Override
    public void close() {
        if (!workspace.isDurable()) {
            workspace.discard();
        }
    }
}
