package org.corehours.launch;

import org.corehours.platform.Database;
import org.corehours.platform.Heap;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Starts each step's builder with what all steps share. Every step runs again on a restart, so that the figures come from
 * today's records and from one look at the directory. A step that reads an export goes on from where it stopped.
 */
public final class StepFactory {
    private final BeanFactory beans;
    private final JobRepository repository;
    private final PlatformTransactionManager transactions;
    private final Workspace workspace;
    private final StopListener stop;
    private final HeapListener heap = new HeapListener(new Heap());
    private final CountsListener counts;

    StepFactory(
            BeanFactory beans,
            JobRepository repository,
            Database database,
            Workspace workspace,
            Invocation invocation) {
        this.beans = beans;
        this.repository = repository;
        this.transactions = database.transactions();
        this.workspace = workspace;
        this.stop = new StopListener(invocation.host().stop());
        this.counts = new CountsListener(
                invocation.console(), invocation.request().output().verbose());
    }

    /** Begins the job that works in the command's workspace. */
    public JobBuilder job() {
        return job(workspace.jobName());
    }

    public JobBuilder job(String name) {
        return new JobBuilder(name, repository);
    }

    /** The tasklet's bean is asked for when the step runs, so it may be {@link JobScoped}. */
    public Step tasklet(String name, Class<? extends CountingTasklet> tasklet) {
        return tasklet(name, () -> beans.getBean(tasklet).run());
    }

    public Step tasklet(String name, CountingTasklet tasklet) {
        return step(name).tasklet(tasklet, transactions).build();
    }

    /**
     * The step is not fault tolerant, because that would replay the writer. It names the transaction manager, because otherwise
     * the writes of a failed chunk would stay.
     *
     * <p>A rejected record is a result of the parser, and not a skip of Batch. Fault tolerance would also double the cost of a
     * chunk.
     */
    public <I, O> ChunkOrientedStepBuilder<I, O> chunks(String name, int size) {
        return step(name)
                .<I, O>chunk(size)
                .transactionManager(transactions)
                .listener(stop.beforeEachRead())
                .listener(heap.beforeEachRead());
    }

    private StepBuilder step(String name) {
        return new StepBuilder(name, repository)
                .allowStartIfComplete(true)
                .listener(stop)
                .listener(heap)
                .listener(counts);
    }
}
