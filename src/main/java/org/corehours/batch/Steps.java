package org.corehours.batch;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import org.corehours.host.StopSignal;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Builds steps. All of them run again on a restart: the slow ones skip what their checkpoints hold, and the quick ones
 * start over, so that the archive and the mail always come from the same look at the directory.
 */
record Steps(JobRepository repository, PlatformTransactionManager transactions, StopSignal stop) {

    Step tasklet(String name, Runnable work) {
        return new StepBuilder(name, repository)
                .allowStartIfComplete(true)
                .tasklet(
                        (contribution, context) -> {
                            stop.check();
                            work.run();
                            return RepeatStatus.FINISHED;
                        },
                        transactions)
                .build();
    }

    /**
     * Plain steps: fault tolerance would replay the writer, and without the transaction manager a failed chunk's
     * writes stay.
     */
    <T> Step chunks(String name, int size, Chunked<T> work) {
        Adapter<T> adapter = new Adapter<>(work, stop);
        return new StepBuilder(name, repository)
                .allowStartIfComplete(true)
                .<T, T>chunk(size)
                .transactionManager(transactions)
                .reader(adapter)
                .writer(adapter)
                .build();
    }

    private static final class Adapter<T> implements ItemReader<T>, ItemWriter<T> {
        private final Chunked<T> work;
        private final StopSignal stop;
        private @Nullable Iterator<T> items;

        Adapter(Chunked<T> work, StopSignal stop) {
            this.work = work;
            this.stop = stop;
        }

        @Override
        public @Nullable T read() {
            stop.check();
            if (items == null) {
                items = work.open();
                if (!items.hasNext()) {
                    work.finish();
                }
            }
            return items.hasNext() ? items.next() : null;
        }

        @Override
        public void write(Chunk<? extends T> chunk) {
            work.write(List.copyOf(chunk.getItems()));
            if (!requireNonNull(items).hasNext()) {
                work.finish();
            }
        }
    }
}
