package org.corehours.batch;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that one step makes, and that later steps of the same job read. The step that makes it takes the JobValue, and
 * the others take a {@link Supplier}. Such values are too large for Batch's execution context, which is stored at each
 * commit.
 */
public final class JobValue<T> implements Supplier<T> {
    private @Nullable T value;

    public void set(T made) {
        if (value != null) {
            throw new IllegalStateException("two steps have made the same value");
        }
        value = made;
    }

    @Override
    public T get() {
        return requireNonNull(value, "no earlier step has made this value");
    }
}
