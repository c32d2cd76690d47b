package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.records.JobRecord;
import org.corehours.records.StepWindow;
import org.corehours.records.store.FileVersion;
import org.corehours.records.store.RunRecord;
import org.corehours.records.store.RunSet;
import org.corehours.records.store.RunStore;
import org.corehours.records.store.RunTimes;
import org.corehours.records.store.SameRun;

/** Brings the stored, the listed and the fetched records of each run together, a day at a time. */
final class Merger {

    private final RunStore store;
    private final ImportPlan plan;
    private final Spool listed;
    private final Spool byId;
    private final SameRun sameRun;
    private final StepWindow window;
    private final Travellers travellers;
    private final List<Match> ofTravellers;

    Merger(RunStore store, ImportPlan plan, Spool listed, Spool byId, Travellers travellers) {
        this.store = store;
        this.plan = plan;
        this.listed = listed;
        this.byId = byId;
        this.sameRun = new SameRun(plan.rules().clusters(), plan.inputZone());
        this.window = StepWindow.of(plan.rules());
        this.travellers = travellers;
        this.ofTravellers = match(
                travelling(store::read, Function.identity()),
                travelling(byId::read, JobRecord::run),
                travelling(listed::read, JobRecord::run));
    }

    private <T> List<T> travelling(Function<LocalDate, List<T>> source, Function<T, RunRecord> runOf) {
        return travellers.days().stream()
                .flatMap(day -> source.apply(day).stream().filter(item -> travellers.has(day, runOf.apply(item))))
                .toList();
    }

    /** The runs whose records lie in several days. */
    List<Match> ofTravellers() {
        return ofTravellers;
    }

    /** The other runs that started on a day. Several threads may call this at once. */
    List<Match> on(LocalDate day) {
        return match(
                staying(day, store.read(day), Function.identity()),
                staying(day, byId.read(day), JobRecord::run),
                staying(day, listed.read(day), JobRecord::run));
    }

    /** The same without the input. A new alias may show that two stored records are one run. */
    List<Match> storedOn(LocalDate day) {
        return match(store.read(day), List.of(), List.of());
    }

    private <T> List<T> staying(LocalDate day, List<T> items, Function<T, RunRecord> runOf) {
        return travellers.days().contains(day)
                ? items.stream()
                        .filter(item -> !travellers.has(day, runOf.apply(item)))
                        .toList()
                : items;
    }

    /** Pseudonyms are given after the merge, because only one of a run's records may have its Submit. */
    private List<Match> match(List<RunRecord> stored, List<JobRecord> fetched, List<JobRecord> ofListing) {
        return merge(stored, fetched, ofListing).stream()
                .map(match -> match.under(store.forgotten()))
                .toList();
    }

    /** The listing comes last, because the jobs that were fetched by their ids may be those of an interrupted command. */
    private List<Match> merge(List<RunRecord> stored, List<JobRecord> fetched, List<JobRecord> ofListing) {
        List<Match> input = JobRecord.eachRunOnce(ofListing, sameRun).stream()
                .map(job -> new Match(null, summarised(job), job.copies(), job.undecodable()))
                .toList();
        if (stored.isEmpty() && fetched.isEmpty()) {
            return input;
        }
        RunSet<Match> runs = new RunSet<>(sameRun, Match::merged, Math.max(stored.size(), input.size()));
        stored.forEach(run -> runs.add(Match.ofStored(run), Match::updatedBy));
        JobRecord.eachRunOnce(fetched, sameRun)
                .forEach(job -> runs.add(new Match(null, asFetched(job), 0, false), Match::updatedBy));
        input.forEach(match -> runs.add(match, Match::updatedBy));
        return runs.items();
    }

    /** If sacct's listing may lack some steps of a run, the others are left out too, so that all are asked for by id. */
    private RunRecord summarised(JobRecord listedJob) {
        RunRecord run = listedJob.run();
        if (!plan.has(ImportPlan.Option.FROM_SACCT)) {
            return listedJob.summarised(window);
        }
        if (!run.times().hasEnded() || !plan.listsAllStepsOf(run)) {
            return run;
        }
        RunRecord whole = listedJob.summarised(StepWindow.ALL_TIME);
        return whole.steps().isOfLongerJob() ? run : whole;
    }

    /** An open run is asked for without its steps, so their absence counts only on the days whose steps are wanted. */
    private RunRecord asFetched(JobRecord job) {
        RunTimes times = job.run().times();
        return job.steps().isEmpty() && !plan.stepsOf().touches(times.start(), times.reach())
                ? job.run()
                : job.summarised(StepWindow.ALL_TIME);
    }

    /** How many records of a day there are in all. */
    long recordsOn(LocalDate day) {
        return Stream.of(listed, byId)
                        .flatMap(spool -> Stream.ofNullable(spool.days().get(day)))
                        .mapToLong(staged -> staged.runs)
                        .sum()
                + Stream.ofNullable(store.versions().get(day))
                        .mapToLong(FileVersion::runs)
                        .sum();
    }
}
