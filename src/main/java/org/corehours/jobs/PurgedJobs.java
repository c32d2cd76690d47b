package org.corehours.jobs;

import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Shell;
import org.corehours.platform.StopSignal;
import org.corehours.records.JobIds;
import org.corehours.records.store.RunNames;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunStore;

/** Finds the stored runs of jobs that Slurm no longer has. The store lacks their names, exit codes and steps. */
record PurgedJobs(Query query, String command) {
    /** Returns a sentence for each id that the store has, with the command that lists its latest run. */
    List<String> remarksOn(Set<String> ids, StopSignal stop) {
        if (query.archive().isClosedToThisUser()) {
            return List.of();
        }
        // Without a day to check from, only the files that are read are checked.
        RunStore store = query.archive().runs(LocalDate.of(2999, 1, 1));
        Map<String, String> remarks = new LinkedHashMap<>();
        for (LocalDate day : store.versions().descendingKeySet()) {
            stop.check();
            for (RunRecord run : remarks.size() == ids.size() ? List.<RunRecord>of() : readable(store, day)) {
                RunNames names = run.names();
                Stream.of(names.id(), names.rawId(), JobIds.whole(names.id()))
                        .filter(id -> ids.contains(id) && Listing.isChosenCluster(names.cluster(), query))
                        .forEach(id -> remarks.putIfAbsent(id, remark(id, run)));
            }
        }
        return List.copyOf(remarks.values());
    }

    /** A damaged file is for the commands that store runs to report. */
    private static List<RunRecord> readable(RunStore store, LocalDate day) {
        try {
            return store.read(day);
        } catch (Failure e) {
            return List.of();
        }
    }

    private String remark(String id, RunRecord run) {
        LocalDate day = LocalDate.ofInstant(
                Instant.ofEpochSecond(run.times().begin()), query.rules().zone());
        return "The archive still has job %s. With the same settings, this lists it: %s jobs --user %s --start %s --end %s"
                .formatted(id, command, Shell.quote(run.names().user().toString()), day, day);
    }
}
