package org.corehours.records;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.StopSignal;
import org.corehours.records.jobstats.Jobstats;
import org.corehours.records.store.Observation;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunSet;
import org.corehours.records.store.SameRun;
import org.corehours.records.text.Column;
import org.corehours.records.text.Moment;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Rejection;
import org.corehours.records.text.Values;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.RunNormaliser;

/** Finds every record of some jobs in an export, whatever their dates, also if they never started. */
public final class JobFinder {
    private static final Period ALL_TIME = new Period(LocalDate.of(1970, 1, 1), LocalDate.of(2999, 12, 31));

    /** The best copy of a job's record, and of each of its steps. */
    private record Text(RawRecord job, Map<String, RawRecord> steps) {}

    private record Started(JobRecord parsed, Text text) {}

    private record Submission(String cluster, String id, long submit) {}

    private final ZoneId zone;
    private final CountingRules rules;
    private final JobParser parser;
    private final RunNormaliser normaliser;
    private final Jobstats jobstats = new Jobstats();
    private final RunSet<Started> started;
    private final Map<Submission, Text> notStarted = new LinkedHashMap<>();
    private final Export export;

    /** The latest start of any job in the export. The export's days reach at least that far. */
    private long latestStart;

    private boolean holdsOtherJobs;

    public JobFinder(Export export, ZoneId zone, ClusterRules clusters) {
        this.export = export;
        this.zone = export.format().zone();
        this.rules = rulesForAllTime(zone, clusters);
        this.parser = new JobParser(export.format(), rules);
        this.normaliser = new RunNormaliser(rules);
        this.started = new RunSet<>(new SameRun(clusters, this.zone), run -> run.parsed.run(), 1);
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
            Text text = new Text(job, new LinkedHashMap<>());
            itsSteps.forEach(step -> text.steps.merge(step.id(), step, this::later));
            if (parsed == null) {
                notStarted.merge(submission(job, job.id()), text, this::merged);
            } else {
                started.add(
                        new Started(parsed.withJobstats(job.get(Column.ADMIN_COMMENT), jobstats), text),
                        (known, copy) ->
                                new Started(known.parsed.updatedBy(copy.parsed), merged(known.text, copy.text)));
            }
        } catch (JobParser.Unreadable e) {
            rejected.accept(job.rejected(e.cause()));
        }
    }

    /** Of two copies of a record, a copy that has ended was taken later. */
    private RawRecord later(RawRecord one, RawRecord other) {
        return time(one, Column.END) > time(other, Column.END) ? one : other;
    }

    private Text merged(Text known, Text copy) {
        copy.steps.forEach((id, step) -> known.steps.merge(id, step, this::later));
        return new Text(later(known.job, copy.job), known.steps);
    }

    private List<FoundRun> merged() {
        List<FoundRun> found = new ArrayList<>();
        List<JobRecord> runs = ResizedJob.shareSteps(
                started.items().stream().map(Started::parsed).toList(), rules.clusters());
        for (int at = 0; at < runs.size(); at++) {
            found.add(found(started.items().get(at).text, Optional.of(runs.get(at))));
        }
        // Overlapping exports can hold a job as it waited, and again as it ran.
        Set<Submission> ran =
                found.stream().map(run -> submission(run.record())).collect(Collectors.toSet());
        notStarted.values().stream()
                .filter(waiting -> !ran.contains(submission(waiting.job)))
                .forEach(waiting -> found.add(found(waiting, Optional.empty())));
        found.sort(Comparator.<FoundRun>comparingLong(run -> run.time(Column.SUBMIT))
                .thenComparingInt(run -> run.id().length())
                .thenComparing(FoundRun::id)
                .thenComparingLong(run -> run.time(Column.START)));
        return found;
    }

    /** An array's task gets its JobID only when it starts, so JobIDRaw is preferred. */
    private Submission submission(RawRecord job) {
        return submission(job, StringUtils.defaultIfEmpty(job.get(Column.JOB_ID_RAW), job.id()));
    }

    private Submission submission(RawRecord job, String id) {
        return new Submission(job.get(Column.CLUSTER), id, time(job, Column.SUBMIT));
    }

    private FoundRun found(Text text, Optional<JobRecord> job) {
        return new FoundRun(
                text.job,
                zone,
                text.steps.values().stream()
                        .map(step -> FoundRun.Step.of(step, zone))
                        .toList(),
                job.map(this::use));
    }

    private FoundRun.Use use(JobRecord job) {
        RunRecord record = job.summarised(StepWindow.ALL_TIME);
        Run run = record.toRun(rules.clusters());
        Observation seen = Observation.of(record, run);
        return new FoundRun.Use(
                normaliser.normalise(run, seen.measurement(), seen.footprint()),
                Optional.ofNullable(normaliser.plausible(run, seen.measurement())),
                record.held().memoryBytes(),
                Observation.lasted(record),
                mayLackSteps(job));
    }

    /**
     * An export of some days lacks the steps outside them. Steps are numbered from 0, so missing early ones leave a
     * gap. Late ones may be missing if the run ended after the last day on which any job started.
     */
    private boolean mayLackSteps(JobRecord job) {
        LongSummaryStatistics numbers = job.steps().stream()
                .mapToLong(step -> Values.whole(step.id()))
                .filter(number -> number >= 0)
                .summaryStatistics();
        boolean hasGap = numbers.getCount() > 0 && numbers.getMax() >= numbers.getCount();
        return holdsOtherJobs
                && !job.steps().isEmpty()
                && job.run().jobstats() == null
                && (hasGap || day(job.run().times().finish()).isAfter(day(latestStart)));
    }

    private LocalDate day(long second) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(second), zone);
    }

    private long time(RawRecord record, Column column) {
        return Moment.parse(record.get(column), zone).earlier();
    }
}
