package org.corehours.sacct;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.corehours.sacct.text.Column;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.sacct.text.Lines;
import org.corehours.sacct.text.Moment;
import org.corehours.sacct.text.OlderColumns;
import org.corehours.sacct.text.RawRecord;
import org.corehours.sacct.text.Spreadsheet;
import org.corehours.sacct.text.Tres;
import org.corehours.sacct.text.Values;
import org.corehours.text.Controls;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.EndState;
import org.corehours.usage.NetId;
import org.corehours.usage.Placement;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;
import org.jspecify.annotations.Nullable;

/** Turns a job record's text into types. One instance serves one thread. */
final class JobParser {

    private static final int LONGEST_NAME = 255;

    private final ExportFormat format;
    private final ClusterRules clusters;

    private final Memo<Optional<Tres>> allocations = new Memo<>(text -> Optional.ofNullable(Tres.parse(text)));

    private final Memo<Optional<Tres>> olderGpus = new Memo<>(text -> Optional.ofNullable(OlderColumns.gpus(text)));

    /** Shared strings cache their hash and compare by identity, which speeds up the thread that adds up the runs. */
    private final Memo<String> names = new Memo<>(text -> asName(text).intern());

    private final Memo<String> clusterNames;

    private final Memo<String> qosNames =
            new Memo<>(text -> Lines.asText(text).toLowerCase(Locale.ROOT).intern());

    private final Memo<NetId> netids =
            new Memo<>(text -> NetId.of(Spreadsheet.userName(asName(text)).intern()));

    /** The hours of a record cannot be determined. */
    static final class Unreadable extends Exception {
        private static final long serialVersionUID = 1L;

        Unreadable(String cause) {
            super(cause, null, false, false);
        }

        Unreadable(String column, String value, String fault) {
            this(column + " " + Lines.quoted(value) + " "
                    + Spreadsheet.loss(value).orElse(fault));
        }

        String cause() {
            return requireNonNull(getMessage());
        }
    }

    JobParser(ExportFormat format, ClusterRules clusters) {
        this.format = format;
        this.clusters = clusters;
        this.clusterNames = new Memo<>(text -> clusters.asInSlurm(asName(text)).intern());
    }

    /**
     * The hash is equal for all copies of a run, even if they lack Submit or differ in how they read the repeated hour
     * of a clock change. Different runs with the same hash are told apart later, by their full key.
     */
    long hash(RawRecord job) {
        return hash(job, Moment.parse(job.get(Column.START), format.zone()).earlier() % 1800);
    }

    /** The hash is equal for all runs of a job. */
    long jobHash(RawRecord job) {
        return hash(job, 0);
    }

    private long hash(RawRecord job, long seed) {
        long hash = seed;
        for (String part : new String[] {cluster(job), job.id()}) {
            for (int i = 0; i < part.length(); i++) {
                hash = Long.rotateLeft((hash ^ part.charAt(i) << 16) * 0x9E3779B97F4A7C15L, 29);
            }
        }
        return hash * 0xBF58476D1CE4E5B9L;
    }

    /** Returns null for a job that never ran. */
    @Nullable
    JobRecord parse(RawRecord job, List<RawRecord> steps) throws Unreadable {
        String id = job.id();
        if (!Values.isJobId(id)) {
            throw new Unreadable("JobID", id, "is not a job id");
        }
        Moment start = Moment.parse(job.get(Column.START), format.zone());
        if (start.isUnreadable()) {
            throw new Unreadable(
                    "Start", job.get(Column.START), "is neither epoch seconds nor a time like 2026-03-02T10:00:00");
        }
        if (!start.isKnown()) {
            if (job.get(Column.START).isEmpty()
                    && Math.max(Values.whole(job.get(Column.ELAPSED_RAW)), Values.seconds(job.get(Column.ELAPSED)))
                            > 0) {
                throw new Unreadable("Start is empty, though the job has an elapsed time");
            }
            return null;
        }
        Moment submit = Moment.parse(job.get(Column.SUBMIT), format.zone());
        Span span = Span.of(job, start, submit, format.zone());
        String allocated = job.get(Column.ALLOC_TRES);
        if (span.elapsed() == 0 && allocated.isEmpty() && job.has(Column.ALLOC_TRES)) {
            return null;
        }
        Tres tres = allocations.of(allocated).orElse(null);
        if (tres == null) {
            throw new Unreadable("AllocTRES", allocated, "is not a list like cpu=4,gres/gpu=1");
        }
        Tres gpus = tres.gpus() == 0 && job.has(Column.ALLOC_GRES)
                ? olderGpus.of(job.get(Column.ALLOC_GRES)).orElse(tres)
                : tres;
        long statedNodes = tres.nodes() > 0 ? tres.nodes() : Values.count(job.get(Column.NODES));
        long nodes = Math.max(1, statedNodes);
        long cpus = cpus(job, tres, span.elapsed());
        List<JobStep> parsedSteps = parse(steps, nodes > 1, gpus.gpus() > 0);
        EndState endState = endState(job, parsedSteps);
        Run run = new Run(
                key(job),
                name("Cluster", slurmCluster(job)),
                name("JobID", id),
                endState,
                span.start(),
                Math.max(span.start(), submit.earlier()),
                span.finish(),
                span.elapsed(),
                cpus,
                gpus.gpus(),
                nodes,
                gpus.gpuModels(),
                tres.billing(),
                waited(job, span.start()),
                endState == EndState.RUNNING && isPastLimit(job, span.elapsed()),
                names.of(job.get(Column.STATE)),
                limit(job),
                submit.isKnown() ? submit.earlier() : Values.ABSENT,
                tres.sharedGpus(),
                name("QOS", qosNames.of(job.get(Column.QOS))),
                placement(job),
                StringUtils.left(job.name(), LONGEST_NAME));
        return new JobRecord(
                run,
                run.submit(),
                tres.memoryBytes() < 0
                        ? OlderColumns.memoryBytes(job.get(Column.REQ_MEM), cpus, nodes)
                        : tres.memoryBytes(),
                cpuMillis(job),
                parsedSteps,
                null,
                false,
                statedNodes > 0,
                null);
    }

    /** ConsumedEnergyRaw is a copy of {@code energy=} in AllocTRES, so the call of sacct does not ask for it. */
    private static Placement placement(RawRecord job) {
        String energy =
                job.has(Column.ENERGY) ? job.get(Column.ENERGY) : Tres.valueOf("energy", job.get(Column.ALLOC_TRES));
        return new Placement(job.get(Column.NODE_LIST), job.get(Column.FAILED_NODE), Math.max(0, Values.whole(energy)));
    }

    private List<JobStep> parse(List<RawRecord> steps, boolean onSeveralNodes, boolean hasGpus) {
        List<JobStep> parsed = new ArrayList<>(steps.size());
        for (RawRecord step : steps) {
            parsed.add(JobStep.parse(step, onSeveralNodes, hasGpus, format.zone()));
        }
        return parsed;
    }

    /** A resized job's second record can be eligible after its Start, and then has no wait of its own. */
    private long waited(RawRecord job, long start) {
        Moment eligible = Moment.parse(job.get(Column.ELIGIBLE), format.zone());
        long since = eligible.later() <= start ? eligible.later() : eligible.earlier();
        return eligible.isKnown() && since <= start ? start - since : Values.ABSENT;
    }

    private UsageKey key(RawRecord job) throws Unreadable {
        String user = job.get(Column.USER);
        NetId netid = user.isEmpty() ? NetId.UNKNOWN : netids.of(user);
        name("User", netid.toString());
        String partition = job.get(Column.PARTITION);
        return new UsageKey(
                name("Cluster", cluster(job)),
                partition.isEmpty() ? "all" : name("Partition", names.of(partition)),
                netid,
                name("Account", names.of(job.get(Column.ACCOUNT))));
    }

    private String cluster(RawRecord job) {
        String cluster = slurmCluster(job);
        return clusters.name(cluster.isEmpty() ? "cluster" : cluster);
    }

    private String slurmCluster(RawRecord job) {
        String cluster = job.get(Column.CLUSTER);
        return cluster.isEmpty() ? format.cluster().orElse("") : clusterNames.of(cluster);
    }

    /** A name must be spelt as the history's CSV files store it, or it would not find its own months there. */
    private static String asName(String text) {
        return Controls.toQuestionMarks(Lines.asText(text));
    }

    private static String name(String column, String value) throws Unreadable {
        if (value.length() > LONGEST_NAME) {
            throw new Unreadable(column + " is over " + LONGEST_NAME + " characters long");
        }
        return value;
    }

    private static long cpus(RawRecord job, Tres tres, long elapsed) throws Unreadable {
        String text = job.get(Column.CPUS);
        long cpus = Values.count(text);
        // A shortened count such as 1.50K has lost digits that the other columns may still have.
        if (cpus == Values.ABSENT || (cpus >= 0 && Values.isShortened(text))) {
            long cpuSeconds = Values.whole(job.get(Column.CPU_TIME_RAW));
            if (cpuSeconds >= 0
                    && elapsed > 0
                    && (tres.cpus() < 0 || Values.isShortened(Tres.valueOf("cpu", job.get(Column.ALLOC_TRES))))) {
                cpus = (cpuSeconds + elapsed / 2) / elapsed;
            } else if (tres.cpus() >= 0 || elapsed == 0) {
                cpus = Math.max(0, tres.cpus());
            }
        }
        if (cpus < 0 || cpus > Values.MOST_CPUS) {
            throw new Unreadable("the CPU count (NCPUS)", text, "is not a whole number from 0 to 100 million");
        }
        return cpus;
    }

    /** Returns TotalCPU, or else the sum of its two parts. The result is negative if the record has neither. */
    static long cpuMillis(RawRecord record) {
        long total = Values.millis(record.get(Column.TOTAL_CPU));
        long user = Values.millis(record.get(Column.USER_CPU));
        long system = Values.millis(record.get(Column.SYSTEM_CPU));
        return total <= 0 && user >= 0 && system >= 0 ? user + system : total;
    }

    /** With cgroup v2, only the step says that it was killed for memory. */
    private static EndState endState(RawRecord job, List<JobStep> steps) {
        EndState own = endState(job);
        return own == EndState.FAILED && steps.stream().anyMatch(step -> step.endState() == EndState.OUT_OF_MEMORY)
                ? EndState.OUT_OF_MEMORY
                : own;
    }

    static EndState endState(RawRecord record) {
        String state = record.get(Column.STATE).toUpperCase(Locale.ROOT);
        return switch (state) {
            case "" ->
                record.has(Column.END) && Values.isAbsent(record.get(Column.END)) ? EndState.RUNNING : EndState.UNKNOWN;
            case "RUNNING", "SUSPENDED" -> EndState.RUNNING;
            case "FAILED" -> EndState.FAILED;
            case "OUT_OF_MEMORY", "OUT_OF_ME+" -> EndState.OUT_OF_MEMORY;
            case "NODE_FAIL", "BOOT_FAIL" -> EndState.NODE_FAIL;
            case "TIMEOUT" -> EndState.TIMEOUT;
            case "RESIZING" -> EndState.RESIZED;
            default -> EndState.OTHER;
        };
    }

    private static boolean isPastLimit(RawRecord job, long elapsed) {
        long limit = limit(job);
        return limit > 0 && elapsed > limit + Values.DAY;
    }

    static long limit(RawRecord job) {
        long minutes = Values.whole(job.get(Column.TIMELIMIT_RAW));
        return minutes >= 0 ? Math.min(minutes, Values.LONGEST_RUN) * 60 : Values.seconds(job.get(Column.TIMELIMIT));
    }
}
