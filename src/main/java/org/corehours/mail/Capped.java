package org.corehours.mail;

import java.util.List;
import java.util.function.Function;

/**
 * The first rows of a table.
 *
 * @param more is the number of rows that were left out.
 */
public record Capped<T>(List<T> rows, int more) {

    public static <S, T> Capped<T> of(List<S> all, int most, Function<S, T> view) {
        return new Capped<>(all.stream().limit(most).map(view).toList(), Math.max(0, all.size() - most));
    }

    public Capped<T> first(int most) {
        return new Capped<>(rows.stream().limit(most).toList(), more + Math.max(0, rows.size() - most));
    }

    public boolean any() {
        return !rows.isEmpty();
    }
}
