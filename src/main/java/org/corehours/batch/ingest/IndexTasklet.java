package org.corehours.batch.ingest;

import org.corehours.batch.Checkpoint;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.ExportSource;
import org.corehours.host.Console;
import org.corehours.sacct.RepeatIndex;

/** Finds the runs that come more than once. */
record IndexTasklet(ExportSource export, Checkpoint<RepeatIndex> index, Console console) implements CountingTasklet {
    @Override
    public Counts run() {
        if (index.find().isEmpty()) {
            Console.Progress bar = console.progress("Looking for repeats", Console.UNKNOWN_TOTAL);
            try (bar) {
                index.save(export.index());
            }
        }
        return new Counts(index.get().records(), index.get().size());
    }
}
