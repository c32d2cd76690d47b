package org.corehours.batch.ingest;

import java.util.List;
import java.util.Optional;
import org.corehours.batch.Checkpoint;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.ExportSource;
import org.corehours.host.Console;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;

/** Asks whether sacct shows everyone's jobs, and then calls it. With {@code --input} there is nothing to fetch. */
record FetchTasklet(ExportSource export, Checkpoint<String> hiddenJobs, Guard guard, Console console)
        implements CountingTasklet {
    @Override
    public Counts run() {
        if (!export.callsSacct()) {
            return new Counts(export.get().files().size(), 0);
        }
        Optional<String> problem = export.sacct().hiddenJobs(console::warn);
        problem.ifPresent(reason -> guard.enforce(List.of(new Objection(Safeguard.PRIVATE_DATA, reason))));
        int fetched = export.fetch(console);
        problem.ifPresent(hiddenJobs::save);
        return new Counts(export.get().files().size(), fetched);
    }
}
