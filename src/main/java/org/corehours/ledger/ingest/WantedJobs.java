package org.corehours.ledger.ingest;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.records.JobIds;
import org.corehours.records.store.RunNames;

/** The jobs that sacct is to be asked for by their ids, in batches. */
public final class WantedJobs {

    /** From 200 ids on, MariaDB and MySQL read the whole table of jobs instead of its index (eq_range_index_dive_limit). */
    private static final int IDS_IN_BATCH = 199;

    private static final Pattern ONE_JOB = Pattern.compile("\\d+([_+]\\d+)?");

    /**
     * The jobs of one call.
     *
     * @param cluster Slurm's name for their cluster
     * @param ids separated by commas
     */
    public record Batch(String cluster, boolean withSteps, String ids) {}

    private record Kind(String cluster, boolean withSteps) {}

    private final List<Batch> full = new ArrayList<>();
    private final Map<Kind, Set<String>> filling = new LinkedHashMap<>();

    void add(RunNames names, boolean withSteps) {
        String id = idOf(names);
        if (ONE_JOB.matcher(id).matches()) {
            Kind kind = new Kind(names.cluster(), withSteps);
            Set<String> ids = filling.computeIfAbsent(kind, absent -> new LinkedHashSet<>());
            ids.add(id);
            if (ids.size() == IDS_IN_BATCH) {
                full.add(batch(kind, requireNonNull(filling.remove(kind))));
            }
        }
    }

    /** One task has the number of its whole array as its JobIDRaw, and sacct would give all the tasks for that number. */
    private static String idOf(RunNames names) {
        return names.rawId().isEmpty() || JobIds.whole(names.id()).equals(names.rawId()) ? names.id() : names.rawId();
    }

    private static Batch batch(Kind kind, Set<String> ids) {
        return new Batch(kind.cluster, kind.withSteps, String.join(",", ids));
    }

    List<Batch> batches() {
        return Stream.concat(
                        full.stream(), filling.entrySet().stream().map(rest -> batch(rest.getKey(), rest.getValue())))
                .toList();
    }
}
