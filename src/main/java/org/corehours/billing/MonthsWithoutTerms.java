package org.corehours.billing;

import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.corehours.ledger.Member;
import org.corehours.platform.Failure;
import org.corehours.usage.Run;
import org.corehours.usage.RunKind;

/** Refunds jobs of the closed months whose bills kept no terms. Only their lines show how their hours were priced. */
record MonthsWithoutTerms(Books books, Today today, Facts facts, TermsMaker maker, Consumer<Obstacle> obstacles) {

    /** Such a month changes only by the {@code fresh} refunds, which this bill gives. */
    List<BillLine> refund(Billed billed, MonthUse use, Map<Run, Refund> fresh) {
        if (fresh.isEmpty()) {
            return List.of();
        }
        Terms terms = termsShownBy(billed, use);
        Set<Member> withLateRecords = billed.membersWithLessThan(use.charges(terms));
        Obstacle.naming(
                        Obstacle.Kind.HISTORY,
                        billed.month(),
                        "some hours of their owners were never billed, so add --correct " + billed.month()
                                + " to refund these jobs: ",
                        fresh.keySet().stream()
                                .filter(run -> withLateRecords.contains(
                                        Member.of(run.key().in(today.names()))))
                                .map(Run::id))
                .forEach(obstacles);
        return credits(billed, use, terms, books.lastToPrice(billed.month()).unfinished(), fresh);
    }

    Terms termsShownBy(Billed billed, MonthUse use) {
        YearMonth month = billed.month();
        if (facts.lacksRunsOf(month)
                || (use.places().isEmpty() && !billed.usage().isEmpty())) {
            throw Failure.refused("the store lacks runs of " + month
                    + ", so that month cannot be corrected, and none of its jobs can be refunded."
                    + " Give them with --input, or give an amount in the adjustments file. This cannot be forced");
        }
        Terms terms = maker.shownBy(billed, books.lastToPrice(month).tariff().in(today.names()), use);
        Obstacle.naming(
                        Obstacle.Kind.HISTORY,
                        month,
                        "more hours were billed than the stored runs have, so make sure that the input has all jobs of ",
                        billed.clustersWithMoreThan(use.charges(terms)).stream())
                .forEach(obstacles);
        return terms;
    }

    /** Credits runs at the rates and to the funds of the lines that hold them. {@code kinds} are those by which some were priced. */
    static List<BillLine> credits(
            Billed billed, MonthUse use, Terms terms, Map<String, RunKind> kinds, Map<Run, Refund> runs) {
        Credits credits = new Credits(billed.usage(), Billed::bySeconds);
        return Billed.netted(runs.entrySet().stream().flatMap(each -> {
            Run run = each.getKey();
            RunKind kind = kinds.getOrDefault(run.id() + " " + run.begin(), RunKind.of(run));
            return credits.take(
                    run, use.only(run, kind).charges(terms), each.getValue().reason());
        }));
    }
}
