package org.corehours.records;

import java.time.ZoneId;
import java.util.Comparator;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.store.CellStream;
import org.corehours.records.text.Column;
import org.corehours.records.text.Moment;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Tres;
import org.corehours.records.text.Values;
import org.corehours.usage.EndState;

/**
 * What Slurm gathered for one step. A count or size is 0 if it is not known, or was not needed.
 *
 * @param id the part of its id after the dot
 * @param totalBytes the sum of the tasks' memory peaks
 * @param cpuGathered whether the CPU time is a measurement, even if it is 0
 * @param gpuPeak the sum of the tasks' GPU peaks, where a busy GPU is 100; it is negative if there is no figure
 */
public record JobStep(
        String id,
        Role role,
        EndState endState,
        long start,
        long elapsed,
        long nodes,
        long cpus,
        long tasks,
        long cpuMillis,
        boolean cpuGathered,
        long totalBytes,
        long largestTaskBytes,
        long gpuPeak) {

    /** Of two copies of a step, the last in this order counts. */
    static final Comparator<JobStep> COMPLETENESS = Comparator.comparing(JobStep::finished)
            .thenComparingLong(JobStep::elapsed)
            .thenComparingLong(JobStep::cpuMillis)
            .thenComparingLong(JobStep::memoryBytes)
            .thenComparing(JobStep::cpuGathered)
            .thenComparing((a, b) -> a.equals(b) ? 0 : a.toString().compareTo(b.toString()));

    enum Role {
        /** The batch script or the interactive shell, on the first node only. */
        SCRIPT,
        /** The extern step is on every node, but it shows work only if ssh logins are adopted into the job. */
        EXTERN,
        /** A step that srun started. */
        LAUNCHED;

        static Role of(String id) {
            if (id.endsWith(".batch") || id.endsWith(".interactive")) {
                return SCRIPT;
            }
            return id.endsWith(".extern") ? EXTERN : LAUNCHED;
        }
    }

    static JobStep parse(RawRecord record, boolean onSeveralNodes, boolean hasGpus, ZoneId zone) {
        String id = record.id();
        Role role = Role.of(id);
        String usage = record.get(Column.USAGE_IN_TOTAL);
        // Slurm 25.05 and 25.11 lose TotalCPU, and any version loses that of a killed step's children.
        long cpu = Math.max(JobParser.cpuMillis(record), Values.millis(Tres.valueOf("cpu", usage)));
        long total = Math.max(0, Values.size(Tres.valueOf("mem", usage)));
        long largest = Math.max(0, Values.size(record.get(Column.MAX_RSS)));
        return new JobStep(
                StringUtils.substringAfter(id, '.'),
                role,
                JobParser.endState(record),
                role == Role.LAUNCHED
                        ? Moment.parse(record.get(Column.START), zone).earlier()
                        : 0,
                Math.max(
                        0,
                        Math.max(
                                Values.whole(record.get(Column.ELAPSED_RAW)),
                                Values.seconds(record.get(Column.ELAPSED)))),
                onSeveralNodes && role != Role.SCRIPT ? count(record, Column.NODES, "node") : 1,
                onSeveralNodes ? count(record, Column.CPUS, "cpu") : 0,
                Math.max(0, Values.count(record.get(Column.TASKS))),
                Math.max(0, cpu),
                cpu > 0 || (cpu == 0 && total + largest > 0),
                total,
                largest,
                hasGpus ? Values.count(Tres.valueOf("gres/gpuutil", usage)) : Values.ABSENT);
    }

    void writeTo(CellStream.Sink out) {
        out.name(id);
        out.name(role.name());
        out.name(endState.name());
        out.whole(start);
        out.whole(elapsed);
        out.whole(nodes);
        out.whole(cpus);
        out.whole(tasks);
        out.whole(cpuMillis);
        out.flag(cpuGathered);
        out.whole(totalBytes);
        out.whole(largestTaskBytes);
        out.whole(gpuPeak);
    }

    static JobStep readFrom(CellStream.Source in) {
        return new JobStep(
                in.name(),
                Role.valueOf(in.name()),
                EndState.valueOf(in.name()),
                in.whole(),
                in.whole(),
                in.whole(),
                in.whole(),
                in.whole(),
                in.whole(),
                in.flag(),
                in.whole(),
                in.whole(),
                in.whole());
    }

    private static long count(RawRecord record, Column column, String tres) {
        long count = Values.count(record.get(column));
        return Math.max(0, count > 0 ? count : Values.count(Tres.valueOf(tres, record.get(Column.ALLOC_TRES))));
    }

    /** Slurm never records the figures of a step that a resize cut off, so such a step is not finished. */
    boolean finished() {
        return endState != EndState.RUNNING && endState != EndState.RESIZED;
    }

    boolean isLaunched() {
        return role == Role.LAUNCHED;
    }

    double cpuSeconds() {
        return (double) cpuMillis / 1000;
    }

    /** Returns the step's peak memory for all its tasks together. */
    long memoryBytes() {
        return totalBytes > 0
                ? Math.max(totalBytes, largestTaskBytes)
                : (long) ((double) largestTaskBytes * (double) Math.max(1, tasks));
    }

    /** Returns an upper bound for the step's peak memory on any one node. */
    double nodeBytes(boolean evenlySpread, long jobCpus) {
        if (totalBytes > 0 && (nodes <= 1 || largestTaskBytes == 0 || tasks == 0)) {
            return (double) memoryBytes();
        }
        long over = Math.max(1, nodes);
        long all = tasks > 0 ? tasks : isLaunched() ? jobCpus : over;
        long onNode = evenlySpread ? (all + over - 1) / over : all - over + 1;
        double bound = (double) largestTaskBytes * (double) Math.max(1, onNode);
        return totalBytes > 0 ? Math.min(bound, (double) memoryBytes()) : bound;
    }
}
