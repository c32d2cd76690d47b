package org.corehours.batch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.support.IteratorItemReader;

/**
 * The reader of a chunk step whose work must be finished after the last item. The finish runs in the transaction of the
 * last chunk, so Batch records the step as completed only if it succeeds. A step listener would run too late for that.
 */
public final class ChunkReader<T> implements ItemStreamReader<T> {
    private final Supplier<ItemReader<T>> opener;
    private final Runnable finish;
    private @Nullable ItemReader<T> items;
    private boolean exhausted;

    private ChunkReader(Supplier<ItemReader<T>> opener, Runnable finish) {
        this.opener = opener;
        this.finish = finish;
    }

    public static <T> ChunkReader<T> of(ItemReader<T> items) {
        return new ChunkReader<>(() -> items, () -> {});
    }

    /** Asks for the list only when the step begins, because earlier steps make it. */
    public static <T> ChunkReader<T> ofList(Supplier<List<T>> items) {
        return new ChunkReader<>(() -> new IteratorItemReader<>(items.get()), () -> {});
    }

    public ChunkReader<T> finishedBy(Runnable work) {
        return new ChunkReader<>(opener, work);
    }

    @Override
    public void open(ExecutionContext context) {
        items = opener.get();
    }

    @Override
    public @Nullable T read() throws Exception {
        T item = requireNonNull(items).read();
        exhausted = item == null;
        return item;
    }

    /** Batch calls this after it has written each chunk. */
    @Override
    public void update(ExecutionContext context) {
        if (exhausted) {
            exhausted = false;
            finish.run();
        }
    }
}
