package org.corehours.billing;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Run;
import org.corehours.usage.RunKind;
import org.corehours.usage.UsageKey;

/** What one month owes by its terms, less what has been billed for it. */
record Settlement(Terms terms, MonthUse use, List<BillLine> lines) {
    static List<BillLine> usage(Terms terms, MonthUse use) {
        Function<BillLine, List<BillLine.Share>> split = terms.split();
        return use.charges(terms).stream()
                .map(charge -> BillLine.usage(charge, charge.sponsorCell(Set.of())))
                .flatMap(line -> line.sharedOut(split.apply(line)).stream())
                .toList();
    }

    /** {@code usage} is what the runs cost by the terms. */
    static Settlement of(Terms terms, MonthUse use, List<BillLine> usage, Billed billed, Map<Run, Refund> refunded) {
        Function<BillLine, List<BillLine.Share>> split = terms.split();
        Credits credits = new Credits(usage, parts -> split.apply(parts.get(0)));
        List<BillLine> owedBack = refunded.entrySet().stream()
                .flatMap(each -> credits.take(
                        each.getKey(),
                        use.only(each.getKey(), RunKind.of(each.getKey())).charges(terms),
                        each.getValue().reason()))
                .toList();
        return new Settlement(
                terms.counting(use.runs()),
                use,
                Stream.concat(billed.correctionsTo(usage).stream(), billed.creditsTo(owedBack).stream())
                        .toList());
    }

    /** The obstacles to billing these lines. Hours that have been billed as they are raise none. */
    Stream<Obstacle> obstaclesTo(List<BillLine> fresh) {
        Set<UsageKey> owners = fresh.stream().map(BillLine::key).collect(Collectors.toSet());
        Predicate<Tariff.Use> isFresh = each -> owners.contains(each.row().key());
        Stream<String> unpriced = Stream.concat(
                fresh.stream()
                        .filter(line -> line.amount().isEmpty() && line.seconds() >= 0)
                        .map(line -> describe(line.charge().item(), line.key())),
                use.withSharedGpus(terms).stream()
                        .filter(isFresh.and(each -> terms.tariff().lacksPriceOfSharedGpus(terms.month(), each)))
                        .map(each -> describe("GPU shards or MPS", each.row().key())));
        return Stream.concat(
                Obstacle.naming(
                        Obstacle.Kind.RUNAWAY,
                        terms.month(),
                        "jobs are still running long after their time limits, so their hours are probably not real (sacctmgr show runawayjobs mends them). They belong to ",
                        use.withRunaways(terms).stream()
                                .filter(isFresh)
                                .map(each -> each.row().key().netid() + " on "
                                        + each.row().key().cluster())),
                Obstacle.naming(Obstacle.Kind.UNPRICED, terms.month(), "these hours have no price: ", unpriced));
    }

    private static String describe(String item, UsageKey key) {
        return item + " in " + key.partition() + " on " + key.cluster();
    }
}
