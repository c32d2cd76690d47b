package org.corehours.billing;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.launch.Guard;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Objection;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Archive;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Namesakes;
import org.corehours.ledger.PastUsage;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.ledger.ingest.LedgerChecks;
import org.corehours.ledger.ingest.LedgerSource;
import org.corehours.ledger.ingest.MergedRuns;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.people.Directory;
import org.corehours.platform.Names;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.Period;

/** Drafts the bill, and applies the safeguards to it. */
@JobScoped
record BillDrafter(
        BillTask bill,
        Request request,
        Settings settings,
        Archive archive,
        BillSources sources,
        MergedRuns runs,
        LedgerSource ledgers,
        PeriodCharges prices,
        LedgerChecks checks,
        LedgerRules judging,
        Directory directory,
        Ledger ledger,
        RunTotals totals,
        Guard guard,
        Warnings warnings) {
    private static final int MOST_REJECTIONS_COUNTED = 100_000;

    Bill draft() {
        Set<Obstacle.Kind> forced = Stream.of(Obstacle.Kind.values())
                .filter(kind -> request.forced().contains(safeguardOf(kind)))
                .collect(Collectors.toSet());
        Facts facts = new StoredFacts(ledgers, ledger, directory, recordedSponsors(), judging);
        Drafting.Draft made = Drafting.draft(
                new Drafting.Order(bill.month(), bill.corrected(), forced, reviewUsage(facts)),
                sources.closed,
                sources.today,
                facts);

        made.warnings().forEach(warnings::add);
        sources.today
                .funds()
                .apply(bill.month())
                .warningsOnAmounts(made.bill().lines())
                .forEach(warnings::add);
        guard.enforce(Stream.concat(
                        objectionsToInput().stream(),
                        made.obstacles().stream()
                                .map(obstacle -> new Objection(safeguardOf(obstacle.kind()), obstacle.reason())))
                .toList());
        return made.bill();
    }

    private static Safeguard safeguardOf(Obstacle.Kind kind) {
        return Safeguard.valueOf(kind.name());
    }

    private RecordedSponsors recordedSponsors() {
        SortedSet<YearMonth> months = sources.closed.months();
        months.addAll(List.of(bill.month().minusMonths(PastUsage.MONTHS_BEFORE), bill.month()));
        Period span = new Period(months.first().atDay(1), months.last().atEndOfMonth());
        return archive.past(span, settings.clusters(), runs.clusters(), warnings)
                .sponsors();
    }

    /** Warns of doubtful prices and funds. Returns the month's usage if it comes from the sums of a release before 2.0.0. */
    private Optional<List<BillLine>> reviewUsage(Facts facts) {
        Ledger month = ledger;
        Tariff tariff = sources.today.tariff();
        List<Charge> charges = prices.toBill(tariff, month, totals);
        Funds funds = sources.today.funds().apply(bill.month());
        funds.warningOn(charges).ifPresent(warnings::add);
        if (directory.knowsAccountTree()) {
            funds.unknownAccounts(facts::unknownAccount).forEach(warnings::add);
        }
        if (month.fromHistory(month.clusters()).isEmpty()) {
            return Optional.empty();
        }
        warnings.add("the store lacks runs of " + bill.month()
                + ", so this bill takes its hours from the sums that an earlier release stored."
                + " Later bills will not settle this month");
        return Optional.of(funds.bill(charges, Namesakes.in(month.table(), directory)));
    }

    /** An account without a fund may have a parent that has one. A site whose jobs come from a file may have no Slurm to ask. */
    private Optional<Objection> toUnknownParents() {
        Funds funds = sources.today.funds().apply(bill.month());
        if (funds.file().isEmpty() || !request.input().files().isEmpty() || directory.knowsAccountTree()) {
            return Optional.empty();
        }
        List<String> accounts = ledger.months().stream()
                .filter(use -> use.affiliation().ancestors().isEmpty())
                .map(use -> use.key().account().toLowerCase(Locale.ROOT))
                .filter(account -> !account.isEmpty() && !funds.shares().containsKey(account))
                .distinct()
                .sorted()
                .toList();
        return accounts.isEmpty()
                ? Optional.empty()
                : Optional.of(new Objection(
                        Safeguard.FUNDS,
                        "the fund of a parent account may pay for " + Names.some(accounts)
                                + ", and Slurm's account tree cannot be read: " + directory.problemWithAccountTree()));
    }

    private List<Objection> objectionsToInput() {
        Ledger month = ledger;
        List<Objection> objections = new ArrayList<>(checks.toPeople());
        objections.addAll(checks.toShortfalls());

        RateReview review = prices.review(sources.today.tariff(), month);
        review.doubts().forEach(warnings::add);
        review.faults().forEach(fault -> objections.add(new Objection(Safeguard.RATES, fault)));

        BillObjections own = new BillObjections(month, settings.safeguards());
        List<Objection> toDays = checks.toDays();
        // An objection to a gap has named the absent cluster already, and --force gap would accept both.
        objections.addAll(toDays.isEmpty() ? own.toAbsences() : toDays);
        objections.addAll(own.toLostDays());
        toUnknownParents().ifPresent(objections::add);
        Stream.concat(Stream.of(bill.month()), bill.corrected().stream()).forEach(each -> {
            Terms.Bounds bounds = Terms.Bounds.of(each, request.rules().zone());
            objections.addAll(BillObjections.toRejections(
                    each,
                    runs.rejections(bounds.from(), bounds.until())
                            .limit(MOST_REJECTIONS_COUNTED)
                            .toList()));
        });
        return objections;
    }
}
