package org.corehours.sacct;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.corehours.sacct.text.Values;
import org.corehours.usage.EndState;
import org.corehours.usage.Run;

/** Keeps the copies of repeated runs, and merges them by their full key until the last one has been read. */
final class RepeatMerger {
    /** The start is a wall-clock time, so that both readings of the repeated hour of a clock change give one key. */
    private record Key(String cluster, String id, long start) {}

    private final ZoneId zone;

    /** A resized job has several runs with one Start, which differ in Submit. */
    private final Map<Key, List<JobRecord>> runs = new HashMap<>();

    private long copies;

    RepeatMerger(ZoneId zone) {
        this.zone = zone;
    }

    void add(JobRecord copy) {
        copies++;
        Run run = copy.run();
        List<JobRecord> known = runs.computeIfAbsent(
                new Key(run.key().cluster().intern(), run.id(), wallClock(run.start())), absent -> new ArrayList<>(1));
        for (int i = 0; i < known.size(); i++) {
            if (wallClock(known.get(i).submit()) == wallClock(copy.submit())) {
                known.set(i, known.get(i).merge(copy));
                return;
            }
        }
        known.add(copy);
    }

    /** Passes each run once to the consumer, and returns the number of duplicate copies. */
    long drain(Consumer<JobRecord> each) {
        long duplicates = copies;
        Map<List<String>, List<JobRecord>> resized = new HashMap<>();
        runs.values().stream()
                .flatMap(List::stream)
                .filter(job -> job.run().endState() == EndState.RESIZED)
                .forEach(job -> resized.put(jobOf(job), new ArrayList<>()));
        for (List<JobRecord> known : runs.values()) {
            known.sort(Comparator.comparingLong(JobRecord::submit));
            if (known.size() > 1 && known.get(0).submit() == Values.ABSENT) {
                // A copy from an export without Submit is the run that sacct shows by default: the latest.
                JobRecord withoutSubmit = known.remove(0);
                known.set(known.size() - 1, known.get(known.size() - 1).merge(withoutSubmit));
            }
            List<JobRecord> siblings = resized.get(jobOf(known.get(0)));
            known.forEach(siblings == null ? each : siblings::add);
            duplicates -= known.size();
        }
        resized.values().forEach(records -> ResizedJob.share(records, each));
        runs.clear();
        copies = 0;
        return duplicates;
    }

    private static List<String> jobOf(JobRecord job) {
        return List.of(job.run().key().cluster(), job.run().id());
    }

    private long wallClock(long time) {
        return time + zone.getRules().getOffset(Instant.ofEpochSecond(time)).getTotalSeconds();
    }
}
