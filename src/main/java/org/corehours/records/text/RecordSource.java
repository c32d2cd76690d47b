package org.corehours.records.text;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Supplies the records of one file. Each job is followed by its steps. */
public interface RecordSource extends Closeable {
    /** Returns the next record or rejection, or null at the end of the file. */
    @Nullable
    SplitResult next() throws IOException;

    /** Returns how many lines were treated as the continuation of free text, such as a job name. */
    default long joinedLines() {
        return 0;
    }
}
