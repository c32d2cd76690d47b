package org.corehours.sacct;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.corehours.host.StopSignal;
import org.corehours.jobstats.Jobstats;
import org.corehours.sacct.text.Column;
import org.corehours.sacct.text.Moment;
import org.corehours.sacct.text.RawRecord;
import org.corehours.sacct.text.Rejection;
import org.corehours.sacct.text.Values;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.RunNormaliser;

/** Finds every record of some jobs in an export, whatever their dates, also if they never started. */
public final class JobFinder {
    private static final Period ALL_TIME = new Period(LocalDate.of(1970, 1, 1), LocalDate.of(2999, 12, 31));

    /** The start is 0 for a job that did not start. */
    private record Key(String cluster, String id, long submit, long start) {
        static Key of(Run run) {
            return new Key(run.slurmCluster(), run.id(), run.submit(), run.start());
        }
    }

    private final ZoneId zone;
    private final JobParser parser;
    private final RunNormaliser normaliser;
    private final RepeatMerger merger;
    private final Jobstats jobstats = new Jobstats();
    private final Map<Key, RawRecord> records = new LinkedHashMap<>();
    private final Map<Key, Map<String, RawRecord>> steps = new HashMap<>();
    private final Export export;

    /** The latest start of any job in the export. The export's days reach at least that far. */
    private long latestStart;

    private boolean holdsOtherJobs;

    public JobFinder(Export export, ZoneId zone, ClusterRules clusters) {
        this.export = export;
        this.zone = export.format().zone();
        this.parser = new JobParser(export.format(), clusters);
        this.normaliser = new RunNormaliser(rulesForAllTime(zone, clusters));
        this.merger = new RepeatMerger(this.zone);
    }

    /** Returns rules under which every run counts in full. */
    public static CountingRules rulesForAllTime(ZoneId zone, ClusterRules clusters) {
        return new CountingRules(ALL_TIME, zone, Counting.PERIOD, clusters);
    }

    /** Returns the records in the order of their submission. This method is called once. */
    public List<FoundRun> find(List<String> ids, StopSignal stop, Consumer<Rejection> rejected) {
        try (ExportReader reader = new ExportReader(export.files(), export.format())) {
            for (JobWithSteps entry = reader.next(); entry != null; entry = reader.next()) {
                stop.check();
                entry.rejections().forEach(rejected);
                RawRecord job = entry.job();
                if (job == null) {
                    continue;
                }
                latestStart = Math.max(latestStart, time(job, Column.START));
                if (ids.stream().anyMatch(id -> JobIds.means(id, job))) {
                    add(job, entry.steps(), rejected);
                } else {
                    holdsOtherJobs = true;
                }
            }
        }
        return merged();
    }

    private void add(RawRecord job, List<RawRecord> itsSteps, Consumer<Rejection> rejected) {
        try {
            JobRecord parsed = parser.parse(job, itsSteps);
            Key key = parsed != null
                    ? Key.of(parsed.run())
                    : new Key(job.get(Column.CLUSTER), job.id(), time(job, Column.SUBMIT), 0);
            records.merge(key, job, this::later);
            Map<String, RawRecord> known = steps.computeIfAbsent(key, absent -> new LinkedHashMap<>());
            itsSteps.forEach(step -> known.merge(step.id(), step, this::later));
            if (parsed != null) {
                merger.add(parsed.withJobstats(job.get(Column.ADMIN_COMMENT), jobstats));
            }
        } catch (JobParser.Unreadable e) {
            rejected.accept(job.rejected(e.cause()));
        }
    }

    /** Of two copies of a record, a copy that has ended was taken later. */
    private RawRecord later(RawRecord one, RawRecord other) {
        return time(one, Column.END) > time(other, Column.END) ? one : other;
    }

    private List<FoundRun> merged() {
        List<FoundRun> found = new ArrayList<>();
        Set<List<String>> started = new HashSet<>();
        merger.drain(job -> {
            FoundRun run = found(Key.of(job.run()), Optional.of(job));
            found.add(run);
            started.add(submission(run));
        });
        // Overlapping exports can hold a job as it waited, and again as it ran.
        records.keySet().stream()
                .filter(key -> key.start() == 0)
                .map(key -> found(key, Optional.empty()))
                .filter(waiting -> !started.contains(submission(waiting)))
                .forEach(found::add);
        found.sort(Comparator.<FoundRun>comparingLong(run -> run.time(Column.SUBMIT))
                .thenComparingInt(run -> run.id().length())
                .thenComparing(FoundRun::id)
                .thenComparingLong(run -> run.time(Column.START)));
        return found;
    }

    private static List<String> submission(FoundRun run) {
        return List.of(
                run.get(Column.CLUSTER),
                StringUtils.defaultIfEmpty(run.get(Column.JOB_ID_RAW), run.id()),
                Long.toString(run.time(Column.SUBMIT)));
    }

    private FoundRun found(Key key, Optional<JobRecord> job) {
        return new FoundRun(
                requireNonNull(records.get(key)),
                zone,
                requireNonNull(steps.get(key)).values().stream()
                        .map(step -> FoundRun.Step.of(step, zone))
                        .toList(),
                job.map(this::use));
    }

    private FoundRun.Use use(JobRecord job) {
        Observation seen = Observation.of(job, normaliser);
        Run run = job.run();

        return new FoundRun.Use(
                normaliser.normalise(run, seen.measurement(), seen.footprint()),
                Optional.ofNullable(normaliser.plausible(run, seen.measurement())),
                job.memoryBytes(),
                Observation.lasted(job, new StepUsage(run, job.steps())),
                mayLackSteps(job));
    }

    /**
     * An export of some days lacks the steps outside them. Steps are numbered from 0, so missing early ones leave a
     * gap. Late ones may be missing if the run ended after the last day on which any job started.
     */
    private boolean mayLackSteps(JobRecord job) {
        LongSummaryStatistics numbers = job.steps().stream()
                .mapToLong(step -> Values.whole(StringUtils.substringAfter(step.id(), '.')))
                .filter(number -> number >= 0)
                .summaryStatistics();
        boolean hasGap = numbers.getCount() > 0 && numbers.getMax() >= numbers.getCount();
        return holdsOtherJobs
                && !job.steps().isEmpty()
                && job.jobstats() == null
                && (hasGap || day(job.run().finish()).isAfter(day(latestStart)));
    }

    private LocalDate day(long second) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(second), zone);
    }

    private long time(RawRecord record, Column column) {
        return Moment.parse(record.get(column), zone).earlier();
    }
}
