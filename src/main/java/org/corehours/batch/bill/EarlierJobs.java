package org.corehours.batch.bill;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.archive.Archive;
import org.corehours.batch.ExportSource;
import org.corehours.bills.Billed;
import org.corehours.bills.JobCredits;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Fall;
import org.corehours.ledger.HistoryUpdate;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Past;
import org.corehours.ledger.People;
import org.corehours.people.Directory;
import org.corehours.people.PeopleToday;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.Export;
import org.corehours.sacct.JobIds;
import org.corehours.sacct.JobSource;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.usage.Affiliation;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.Run;
import org.corehours.usage.RunCollector;
import org.corehours.usage.UsageKey;

/** Reads jobs from before the month that is being billed, from the same input files or with sacct calls of its own. */
record EarlierJobs(
        ReportRequest request,
        Settings settings,
        Host host,
        ExportSource export,
        Archive archive,
        Directory directory,
        LedgerRules judging,
        Console console,
        Warnings warnings) {

    /** A month as today's records have it. */
    record Month(Ledger ledger, ExportTotals totals, List<Objection> objections) {}

    /** Refuses if the input lacks hours that were stored or billed, because a correction would then refund hours that were used. */
    Month read(YearMonth month, Billed billed) {
        Period days = Period.monthFrom(month.atDay(1));
        CountingRules rules = rulesFor(days);
        ExportTotals totals = ExportTotals.empty(rules, settings);
        readAll(rules, totals::add, folder -> {
            export.sacct().fetch(days, folder, List.of(), List.of(), console);
            return export.sacct().in(folder, days, request.input().format());
        });
        totals.collectors().forEach(RunCollector::finish);
        Past past = archive.read(Past.spanFor(days, Optional.empty()), warnings)
                .renamed(settings.clusters(), totals.usage().clusterDays().keySet());
        People people = peopleOf(billed, PeopleToday.lookUpKeys(directory, totals.usage(), past, host.stop()));
        Ledger ledger = new Ledger(totals.usage(), people, past, judged(false));
        List<Fall> falls = ledger.historyUpdate(request.type()).falls();
        for (String cluster : ledger.clusters()) {
            for (Period half : ledger.fromHistory(List.of(cluster))) {
                if (falls.stream()
                        .noneMatch(fall ->
                                fall.cluster().equals(cluster) && fall.days().equals(half))) {
                    throw notCovered(month, "it lacks jobs of " + cluster + " from " + half.inDigits());
                }
            }
        }
        if (totals.usage().keys().isEmpty()) {
            throw notCovered(month, "it has no job in that month");
        }
        List<Objection> objections = Stream.concat(
                        falls.stream(),
                        fallsBelow(billed, ledger)
                                .filter(fall -> falls.stream()
                                        .noneMatch(other -> other.cluster().equals(fall.cluster()))))
                .map(fall -> new Objection(
                        Safeguard.HISTORY,
                        "--correct: " + fall.cluster() + " now has " + fall.toSeconds() + " "
                                + fall.measure().column() + " from "
                                + fall.days().inDigits() + ", and had "
                                + fall.fromSeconds()
                                + "; the difference would be refunded, so make sure that the input has all jobs"))
                .toList();
        return new Month(
                falls.isEmpty() ? ledger : new Ledger(totals.usage(), people, past, judged(true)), totals, objections);
    }

    /** Unless a sponsors job has recorded the month, its hours stay with the sponsors under whom they were billed. */
    private People peopleOf(Billed billed, List<UsageKey> keys) {
        Map<UsageKey, Party> sponsors =
                new HashMap<>(PeopleToday.withSponsorsOf(keys, directory).sponsors());
        Map<UsageKey, Party> then = billed.sponsors();
        directory.lookUp(then.values().stream()
                .flatMap(party -> party.asPerson().stream())
                .distinct()
                .toList());
        sponsors.putAll(then);
        return new PeopleToday(directory, sponsors);
    }

    /** A bill can have hours that the history lacks, such as records that came after the sponsors' mailing. */
    private static Stream<Fall> fallsBelow(Billed billed, Ledger ledger) {
        HistoryUpdate history = ledger.historyUpdate(ReportType.BILL);
        List<Fall> falls = new ArrayList<>();
        for (Measure measure : Measure.grantable()) {
            billed.secondsByCluster(measure).forEach((cluster, seconds) -> {
                long now = ledger.months().stream()
                        .filter(use -> use.key().cluster().equals(cluster))
                        .mapToLong(use -> use.amounts().get(measure).orElse(0))
                        .sum();
                falls.add(new Fall(
                        cluster, ledger.period(), measure, seconds - history.unfinishedSeconds(cluster, measure), now));
            });
        }
        return falls.stream().filter(Fall::isTooLarge);
    }

    private static Failure notCovered(YearMonth month, String reason) {
        return Failure.refused(
                "--correct: the input no longer covers " + month + ", because " + reason + "; this cannot be forced");
    }

    private LedgerRules judged(boolean acceptsFalls) {
        return new LedgerRules(
                judging.today(), judging.mostGapDays(), judging.acceptsGaps(), acceptsFalls, judging.isOpen());
    }

    /** What some jobs used from the first day of {@code since} to the end of the ledger's period. */
    List<JobCredits.Part> partsOf(Set<String> ids, YearMonth since, Ledger ledger) {
        CountingRules rules =
                rulesFor(new Period(since.atDay(1), ledger.period().last()));
        List<JobCredits.Part> parts = new ArrayList<>();
        Consumer<CountedRun> keepWanted = counted -> {
            if (ids.contains(JobIds.whole(counted.run().id()))) {
                rules.period()
                        .halfMonths()
                        .forEach(half ->
                                counted.within(half, rules).ifPresent(part -> parts.add(partOf(part, half, ledger))));
            }
        };
        if (!ids.isEmpty()) {
            readAll(
                    rules,
                    keepWanted,
                    folder -> export.sacct()
                            .fetchJobs(ids, folder, request.input().format()));
        }
        return parts;
    }

    private JobCredits.Part partOf(CountedRun counted, Period half, Ledger ledger) {
        UsageKey key = counted.key();
        Affiliation then = ledger.halfMonth(half)
                .unsortedRows()
                .filter(row -> row.key().equals(key))
                .map(HistoryRow::affiliation)
                .findFirst()
                .orElseGet(() ->
                        new Affiliation(Optional.empty(), "", directory.ancestorsOf(key.cluster(), key.account())));
        Run run = counted.run();
        HistoryRow row = new HistoryRow(key, then, 1, counted.part().amounts(), run.gpuSecondsByModel(counted.part()));
        return new JobCredits.Part(run, YearMonth.from(half.first()), row);
    }

    private CountingRules rulesFor(Period days) {
        return new CountingRules(days, request.rules().zone(), Counting.PERIOD, settings.clusters());
    }

    private void readAll(CountingRules rules, Consumer<CountedRun> sink, Function<Path, Export> fetchInto) {
        Path folder = Disk.temporaryFolder();
        try {
            Export jobs = export.callsSacct() ? fetchInto.apply(folder) : export.get();
            JobSource.readAll(jobs, rules, host.stop(), sink, rejection -> {})
                    .requireReadable(settings.safeguards().maxRejected());
        } finally {
            Disk.delete(folder);
        }
    }
}
