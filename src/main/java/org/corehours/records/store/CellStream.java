package org.corehours.records.store;

/** The cells of a record, one after another. The same code so fills a row of a CSV file and the bytes of a working file. */
public interface CellStream {

    /** Takes the cells of a record. */
    interface Sink {
        void text(String value);

        /** A name is a text that many records have in common. */
        default void name(String value) {
            text(value);
        }

        /** All negative numbers mean that the value is not known. */
        void whole(long value);

        void decimal(double value);

        default void flag(boolean value) {
            whole(value ? 1 : 0);
        }

        /** Says whether the next so many cells are there. If they are not, the caller writes none of them. */
        boolean group(int cells, boolean present);
    }

    /** Gives back the cells that a {@link Sink} took, in the same order. */
    interface Source {
        String text();

        default String name() {
            return text();
        }

        /** Returns -1 for a value that is not known. */
        long whole();

        double decimal();

        default boolean flag() {
            return whole() == 1;
        }

        boolean group(int cells);
    }
}
