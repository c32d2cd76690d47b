package org.corehours.batch;

import java.util.Iterator;
import java.util.List;

/** The work of a chunked step. Each chunk is written in one transaction. */
interface Chunked<T> {

    /** Called once, when the step begins. */
    Iterator<T> open();

    void write(List<T> chunk);

    /** Runs in the last chunk's transaction, and unlike a listener's, its failure fails the job. */
    default void finish() {}
}
