package org.corehours.batch;

import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Starts each step's builder with what all steps share. Every step runs again on a restart, so that the figures come from
 * today's records and from one look at the directory. A step that reads an export goes on from where it stopped.
 */
public record StepFactory(
        JobRepository repository,
        PlatformTransactionManager transactions,
        StopListener stop,
        HeapListener heap,
        CountsListener counts) {

    public JobBuilder job(String name) {
        return new JobBuilder(name, repository);
    }

    public Step tasklet(String name, CountingTasklet tasklet) {
        return step(name).tasklet(tasklet, transactions).build();
    }

    /**
     * The step is not fault tolerant, because that would replay the writer. It names the transaction manager, because
     * otherwise the writes of a failed chunk would stay.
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
