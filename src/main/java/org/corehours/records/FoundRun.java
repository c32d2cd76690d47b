package org.corehours.records;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.text.Column;
import org.corehours.records.text.Moment;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Tres;
import org.corehours.records.text.Values;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/**
 * One record of a job that was asked for by its id. The job may not have started.
 *
 * @param use is empty if the job did not start
 */
public record FoundRun(RawRecord record, ZoneId zone, List<Step> steps, Optional<Use> use) {
    /** Slurm shows a flag in place of PENDING for a job that was requeued, or whose reservation was deleted. */
    private static final Set<String> WAITING =
            Set.of("PENDING", "REQUEUED", "REQUEUE_FED", "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT");

    /**
     * What a run held and used.
     *
     * @param measurement is there also for a run that is too short for the reports to judge
     * @param memoryBytes the memory held on all nodes together; it is 0 or less if it is not known
     * @param lasted the seconds that count against the time limit, which are those of all parts of a resized job
     * @param mayLackSteps whether the export may have left out steps that ran outside its days
     */
    public record Use(
            CountedRun counted,
            Optional<Measurement> measurement,
            long memoryBytes,
            long lasted,
            boolean mayLackSteps) {
        public Run run() {
            return counted.run();
        }
    }

    /**
     * One step. Its CPU time and memory are negative if Slurm has not recorded them.
     *
     * @param id the part after the dot, such as {@code batch} or {@code 0}
     * @param nodeBytes the mean of its nodes' memory peaks
     */
    public record Step(
            String id,
            String name,
            String state,
            Exit exit,
            long elapsed,
            long tasks,
            long cpuMillis,
            long memoryBytes,
            long nodeBytes) {
        static Step of(RawRecord record, ZoneId zone) {
            JobStep step = JobStep.parse(record, true, false, zone);
            long memory = step.memoryBytes() > 0 ? step.memoryBytes() : Values.ABSENT;
            return new Step(
                    StringUtils.substringAfter(record.id(), '.'),
                    record.name(),
                    record.get(Column.STATE),
                    Exit.of(record.get(Column.EXIT_CODE)),
                    step.elapsed(),
                    step.tasks(),
                    step.cpuGathered() ? step.cpuMillis() : Values.ABSENT,
                    memory,
                    step.nodes() > 0 ? memory / step.nodes() : Values.ABSENT);
        }

        public boolean isLaunched() {
            return JobStep.Role.of("." + id) == JobStep.Role.LAUNCHED;
        }
    }

    /** An exit code, and the signal that ended the process or 0. Both are negative if the export lacks them. */
    public record Exit(long code, long signal) {
        static Exit of(String text) {
            return new Exit(
                    Values.whole(StringUtils.substringBefore(text, ':')),
                    Values.whole(StringUtils.substringAfter(text, ':')));
        }

        public boolean isKnown() {
            return code >= 0 && signal >= 0;
        }
    }

    public String id() {
        return record.id();
    }

    /** Returns the value as the export has it, or the empty string. */
    public String get(Column column) {
        return record.get(column);
    }

    /** Returns Slurm's name for the state, without the "by 1042" that follows CANCELLED. */
    public String state() {
        return StringUtils.substringBefore(get(Column.STATE), ' ').toUpperCase(Locale.ROOT);
    }

    public boolean isPending() {
        return state().equals("PENDING") || (use.isEmpty() && isWaiting(state()));
    }

    /** Whether a job that the queue has in this state waits to start. */
    public static boolean isWaiting(String state) {
        return WAITING.contains(state);
    }

    public Exit exit() {
        return Exit.of(get(Column.EXIT_CODE));
    }

    /** Returns the highest exit code of the steps that srun started. */
    public Exit derivedExit() {
        return Exit.of(get(Column.DERIVED_EXIT_CODE));
    }

    /** Returns the cluster as Slurm's commands know it. It is empty if the export lacks it. */
    public String cluster() {
        return use.map(ran -> ran.run().slurmCluster()).orElse(get(Column.CLUSTER));
    }

    /** Returns epoch seconds, or a negative number if the time is not known. */
    public long time(Column column) {
        return Moment.parse(get(column), zone).earlier();
    }

    /** Returns the time limit in seconds, or 0 or less if none is recorded. */
    public long limit() {
        return JobParser.limit(record);
    }

    public Optional<Tres> requested() {
        return Optional.of(get(Column.REQ_TRES)).filter(text -> !text.isEmpty()).map(Tres::parse);
    }
}
