package org.corehours.launch;

import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.corehours.platform.Console;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;

/** Shows a bar while a chunked step runs. */
public final class ProgressListener<T> implements StepExecutionListener, ItemWriteListener<T> {
    private final Console console;
    private final String task;
    private final LongSupplier total;
    private final ToLongFunction<T> weight;
    private Optional<Console.Progress> bar = Optional.empty();

    /** @param weight how much of the total an item stands for */
    public ProgressListener(Console console, String task, LongSupplier total, ToLongFunction<T> weight) {
        this.console = console;
        this.task = task;
        this.total = total;
        this.weight = weight;
    }

    @Override
    public void beforeStep(StepExecution step) {
        bar = Optional.of(console.progress(task, total.getAsLong()));
    }

    @Override
    public void afterWrite(Chunk<? extends T> chunk) {
        advance(chunk.getItems().stream().mapToLong(weight).sum());
    }

    /** Moves the bar for progress that does not come from a written chunk. */
    public void advance(long amount) {
        bar.ifPresent(shown -> shown.advance(amount));
    }

    @Override
    public @Nullable ExitStatus afterStep(StepExecution step) {
        bar.ifPresent(Console.Progress::close);
        return null;
    }
}
