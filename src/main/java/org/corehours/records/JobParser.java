package org.corehours.records;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Controls;
import org.corehours.records.store.Held;
import org.corehours.records.store.RunNames;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunTimes;
import org.corehours.records.store.StepSummary;
import org.corehours.records.text.Column;
import org.corehours.records.text.ExportFormat;
import org.corehours.records.text.Lines;
import org.corehours.records.text.Moment;
import org.corehours.records.text.OlderColumns;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Spreadsheet;
import org.corehours.records.text.Tres;
import org.corehours.records.text.Values;
import org.corehours.usage.CountingRules;
import org.corehours.usage.EndState;
import org.corehours.usage.NetId;
import org.corehours.usage.Placement;
import org.jspecify.annotations.Nullable;

/** Turns a job record's text into types. One instance serves one thread. */
final class JobParser {

    private static final int LONGEST_NAME = 255;

    /** Midnight is at a whole quarter of an hour in every time zone. */
    private static final int QUARTER_HOUR = 900;

    private final ExportFormat format;
    private final ZoneId zone;
    private final long periodEnd;

    private final Memo<Optional<Tres>> allocations = new Memo<>(text -> Optional.ofNullable(Tres.parse(text)));

    private final Memo<Optional<Tres>> olderGpus = new Memo<>(text -> Optional.ofNullable(OlderColumns.gpus(text)));

    private final Memo<String> names = new Memo<>(JobParser::asName);

    private final Memo<String> clusterNames;

    private final Memo<String> qosNames = new Memo<>(text -> asName(text).toLowerCase(Locale.ROOT));

    private final Memo<NetId> netids = new Memo<>(text -> NetId.of(Spreadsheet.userName(asName(text))));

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

    JobParser(ExportFormat format, CountingRules rules) {
        this.format = format;
        this.zone = rules.zone();
        this.periodEnd = rules.period().endSecond(zone);
        this.clusterNames = new Memo<>(text -> rules.clusters().asInSlurm(asName(text)));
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
        if (span.elapsed() == 0 && wasGivenNothing(job)) {
            return null;
        }
        Held held = held(job, span.elapsed());
        RunTimes times = new RunTimes(
                submit.isKnown() ? submit.earlier() : Values.ABSENT,
                span.start(),
                span.finish(),
                span.elapsed(),
                waited(job, span.start()),
                limit(job),
                progress(job),
                doubts(job, span, submit));
        return new JobRecord(
                new RunRecord(names(job), times, held, placement(job), null, StepSummary.NONE),
                cpuMillis(job),
                parse(steps, held.nodes() > 1, held.gpus() > 0),
                false,
                1,
                null);
    }

    /** Slurm can give a job that was cancelled while it waited a Start, which is the time of its cancellation. */
    private static boolean wasGivenNothing(RawRecord job) {
        if (job.has(Column.ALLOC_TRES)) {
            return job.get(Column.ALLOC_TRES).isEmpty();
        }
        String nodes = job.get(Column.NODE_LIST);
        if (!nodes.isEmpty()) {
            return nodes.equalsIgnoreCase("None assigned");
        }
        String state = job.get(Column.STATE).toUpperCase(Locale.ROOT);
        return Values.count(job.get(Column.CPUS)) == 0 || state.startsWith("CANCELLED") || state.equals("DEADLINE");
    }

    private Held held(RawRecord job, long elapsed) throws Unreadable {
        String allocated = job.get(Column.ALLOC_TRES);
        Tres tres = allocations.of(allocated).orElse(null);
        if (tres == null) {
            throw new Unreadable("AllocTRES", allocated, "is not a list like cpu=4,gres/gpu=1");
        }
        Tres gpus = tres.gpus() == 0 && job.has(Column.ALLOC_GRES)
                ? olderGpus.of(job.get(Column.ALLOC_GRES)).orElse(tres)
                : tres;
        long nodes = tres.nodes() > 0 ? tres.nodes() : Values.count(job.get(Column.NODES));
        long cpus = cpus(job, tres, elapsed);
        return new Held(
                cpus,
                nodes,
                gpus.gpus() == 0 && Values.isAbsent(allocated) ? Values.ABSENT : gpus.gpus(),
                gpus.gpuModels(),
                tres.billing(),
                tres.memoryBytes() < 0
                        ? OlderColumns.memoryBytes(job.get(Column.REQ_MEM), cpus, Math.max(1, nodes))
                        : tres.memoryBytes(),
                tres.sharedGpus());
    }

    /** sacct may call a job PENDING for a moment after it has started. */
    private static RunTimes.Progress progress(RawRecord job) {
        EndState state = endState(job);
        if (state == EndState.RUNNING || job.get(Column.STATE).equalsIgnoreCase("PENDING")) {
            return RunTimes.Progress.RUNNING;
        }
        return state == EndState.UNKNOWN && !job.has(Column.END) ? RunTimes.Progress.UNKNOWN : RunTimes.Progress.ENDED;
    }

    private Set<RunTimes.Doubt> doubts(RawRecord job, Span span, Moment submit) {
        boolean mayBeCutAtStart = span.start() % QUARTER_HOUR == 0
                && submit.isKnown()
                && submit.earlier() < span.start()
                && isMidnight(span.start());
        boolean showsSuspension = job.has(Column.SUSPENDED)
                || (job.has(Column.END) && (job.has(Column.ELAPSED_RAW) || job.has(Column.ELAPSED)));
        if (!mayBeCutAtStart && span.finish() != periodEnd && showsSuspension) {
            return Set.of();
        }
        return Stream.of(RunTimes.Doubt.values())
                .filter(doubt -> switch (doubt) {
                    case START -> mayBeCutAtStart;
                    case END -> span.finish() == periodEnd;
                    case SUSPENSION -> !showsSuspension;
                })
                .collect(Collectors.toUnmodifiableSet());
    }

    private boolean isMidnight(long second) {
        return LocalTime.ofInstant(Instant.ofEpochSecond(second), zone).equals(LocalTime.MIDNIGHT);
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

    private RunNames names(RawRecord job) throws Unreadable {
        String user = job.get(Column.USER);
        NetId netid = user.isEmpty() ? NetId.UNKNOWN : netids.of(user);
        name("User", netid.toString());
        String rawId = job.get(Column.JOB_ID_RAW);
        return new RunNames(
                name("Cluster", slurmCluster(job)),
                name("JobID", job.id()),
                Values.isJobId(rawId) ? name("JobIDRaw", rawId) : "",
                netid,
                name("Account", names.of(job.get(Column.ACCOUNT))),
                name("Partition", names.of(job.get(Column.PARTITION))),
                name("QOS", qosNames.of(job.get(Column.QOS))),
                names.of(job.get(Column.STATE)),
                StringUtils.left(job.name(), LONGEST_NAME));
    }

    private String slurmCluster(RawRecord job) {
        String cluster = job.get(Column.CLUSTER);
        return cluster.isEmpty() ? format.cluster().map(clusterNames::of).orElse("") : clusterNames.of(cluster);
    }

    /** A name is spelt as the store's CSV files keep it. */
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

    static EndState endState(RawRecord record) {
        EndState stated = EndState.of(record.get(Column.STATE));
        boolean lacksEnd =
                stated == EndState.UNKNOWN && record.has(Column.END) && Values.isAbsent(record.get(Column.END));
        return lacksEnd ? EndState.RUNNING : stated;
    }

    static long limit(RawRecord job) {
        long minutes = Values.whole(job.get(Column.TIMELIMIT_RAW));
        return minutes >= 0 ? Math.min(minutes, Values.LONGEST_RUN) * 60 : Values.seconds(job.get(Column.TIMELIMIT));
    }
}
