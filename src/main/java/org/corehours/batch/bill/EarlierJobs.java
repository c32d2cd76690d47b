package org.corehours.batch.bill;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.corehours.batch.ingest.RunImport;
import org.corehours.bills.Billed;
import org.corehours.bills.JobCredits;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.ingest.ExportTotals;
import org.corehours.ingest.LedgerSource;
import org.corehours.ledger.Coverage;
import org.corehours.ledger.Fall;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Past;
import org.corehours.ledger.People;
import org.corehours.people.Directory;
import org.corehours.people.PeopleToday;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.JobIds;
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
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** Reads the runs from before the month that is being billed. */
record EarlierJobs(
        ReportRequest request,
        Settings settings,
        Host host,
        RunImport imported,
        Directory directory,
        LedgerRules judging) {

    /** A month as today's records have it. */
    record Month(Ledger ledger, ExportTotals totals, List<Objection> objections) {}

    /** Refuses if the runs lack hours that were billed, because a correction would then refund hours that were used. */
    Month read(YearMonth month, Billed billed) {
        Period days = Period.monthFrom(month.atDay(1));
        LedgerSource.Sums sums = imported.ledgers()
                .addUp(rulesFor(days), Past.spanFor(days, Optional.empty()), Optional.empty(), judging, false);
        People people =
                peopleOf(billed, PeopleToday.lookUpKeys(directory, sums.record(), sums.sponsors(), host.stop()));
        Ledger ledger = new Ledger(sums.record(), sums.sponsors(), people);
        for (String cluster : ledger.clusters()) {
            for (Period half : ledger.fromHistory(List.of(cluster))) {
                throw notCovered(month, "it lacks jobs of " + cluster + " from " + half.inDigits());
            }
        }
        if (sums.totals().usage().keys().isEmpty()) {
            throw notCovered(month, "it has no job in that month");
        }
        // The import has compared the input with the store. That says nothing about a month that the store did not
        // have.
        Coverage stored =
                imported.runs().store().coverage(request.rules().zone()).renamed(settings.clusters());
        List<Objection> objections = fallsBelow(billed, ledger)
                .filter(fall -> !stored.has(fall.cluster(), days))
                .map(fall -> new Objection(
                        Safeguard.HISTORY,
                        "--correct: " + fall.cluster() + " now has " + fall.toSeconds() + " "
                                + fall.measure().column() + " from "
                                + fall.days().inDigits() + ", and had " + fall.fromSeconds()
                                + "; the difference would be refunded, so make sure that the input has all jobs"))
                .toList();
        return new Month(ledger, sums.totals(), objections);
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

    private static Stream<Fall> fallsBelow(Billed billed, Ledger ledger) {

        List<Fall> falls = new ArrayList<>();
        for (Measure measure : Measure.grantable()) {
            billed.secondsByCluster(measure).forEach((cluster, seconds) -> {
                long now = ledger.months().stream()
                        .filter(use -> use.key().cluster().equals(cluster))
                        .mapToLong(use -> use.amounts().get(measure).orElse(0))
                        .sum();
                falls.add(new Fall(cluster, ledger.period(), measure, seconds, now));
            });
        }
        return falls.stream().filter(Fall::isTooLarge);
    }

    private static Failure notCovered(YearMonth month, String reason) {
        return Failure.refused(
                "--correct: the input no longer covers " + month + ", because " + reason + "; this cannot be forced");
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
            imported.runs().forEach(rules, keepWanted);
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
}
