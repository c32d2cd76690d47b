package org.corehours.billing;

import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Names;

/** Finds the slips in a funds file that would bill the wrong fund. */
record FundsReview(Funds funds, YearMonth month, Facts facts) {
    Stream<Obstacle> obstaclesTo(List<BillLine> lines, Books books) {
        return Stream.concat(misspeltAccounts(lines), lostZeros(lines, books));
    }

    private Stream<Obstacle> misspeltAccounts(List<BillLine> lines) {
        List<String> unfunded = funds.unfunded(lines.stream()
                .filter(line -> line.kind() == BillLine.Kind.USAGE
                        && !line.key().account().isEmpty())
                .filter(line ->
                        line.amount().filter(amount -> amount.signum() > 0).isPresent())
                .map(BillLine::charge)
                .toList());
        return unfunded.isEmpty()
                ? Stream.empty()
                : Obstacle.naming(
                        Obstacle.Kind.FUNDS,
                        month,
                        "no fund pays for " + Names.some(unfunded) + ", and ",
                        funds.unknownAccounts(facts::unknownAccount).stream());
    }

    /** A spreadsheet saves 0007 as 7. */
    private Stream<Obstacle> lostZeros(List<BillLine> lines, Books books) {
        Set<String> before = books.bills().isEmpty()
                ? Set.of()
                : books.bills().get(books.bills().size() - 1).byFund().keySet();
        Map<String, String> withoutZeros = new HashMap<>();
        before.forEach(fund -> withoutZeros.put(StringUtils.stripStart(fund, "0"), fund));
        Set<String> inFile = funds.shares().values().stream()
                .flatMap(List::stream)
                .map(BillLine.Share::fund)
                .collect(Collectors.toSet());
        return Obstacle.naming(
                Obstacle.Kind.FUNDS,
                month,
                "these funds differ from the last bill's only by leading zeros, which a spreadsheet drops: ",
                lines.stream()
                        .map(BillLine::fund)
                        .filter(fund -> inFile.contains(fund) && !before.contains(fund))
                        .flatMap(fund -> Stream.ofNullable(withoutZeros.get(StringUtils.stripStart(fund, "0")))
                                .map(old -> fund + " (was " + old + ")")));
    }
}
