package org.corehours.billing;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.ledger.Member;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** All that some bills have charged for the hours of one month: its usage, the later corrections, and the refunds. */
final class Billed {
    private record RefundedRun(Member owner, String id) {}

    /** {@code kind} is {@code cpu}, {@code gpu} or {@code billing}, and {@code holder} is a cluster or a member. */
    private record HoursOf<T>(T holder, String kind) {}

    /** Lines that agree in all of these are added up. */
    private record Netting(
            UsageKey key,
            String item,
            Optional<BigDecimal> rate,
            String qos,
            boolean hasHours,
            NetId sponsor,
            String fund) {}

    private final YearMonth month;
    private final ClusterRules names;
    private final List<BillLine> usage;
    private final List<BillLine> refunds;

    /**
     * @param lines may be of any kind and for any month
     * @param names are applied to every line, so that a cluster's new name alone is no correction
     */
    Billed(YearMonth month, Stream<BillLine> lines, ClusterRules names) {
        this.month = month;
        this.names = names;
        List<BillLine> own =
                renamed(lines.filter(line -> line.forMonth().equals(month))).toList();
        this.usage = withoutNothing(netted(own.stream().filter(line -> line.kind() != BillLine.Kind.CREDIT)));
        this.refunds = netted(own.stream().filter(BillLine::isRefund));
    }

    private Stream<BillLine> renamed(Stream<BillLine> lines) {
        return lines.map(line -> line.in(names));
    }

    YearMonth month() {
        return month;
    }

    /** One line for each key, item, rate, sponsor and fund. */
    List<BillLine> usage() {
        return usage;
    }

    /** The lines that bring the usage that has been billed to the usage that is owed. */
    List<BillLine> correctionsTo(List<BillLine> owed) {
        List<BillLine> difference = withoutNothing(
                netted(Stream.concat(renamed(owed.stream()), usage.stream().map(BillLine::negated))));
        return Reasons.explained(difference).stream()
                .sorted(Comparator.comparing(BillLine::charge, Charge.ORDER))
                .toList();
    }

    /** The same for refunds. A run's first refund is kept even if it is 0. */
    List<BillLine> creditsTo(List<BillLine> owed) {
        Set<RefundedRun> known = refunds.stream().map(Billed::runOf).collect(Collectors.toSet());
        return netted(Stream.concat(renamed(owed.stream()), refunds.stream().map(BillLine::negated))).stream()
                .filter(line -> !line.isNothing() || !known.contains(runOf(line)))
                .toList();
    }

    private static RefundedRun runOf(BillLine refund) {
        return new RefundedRun(Member.of(refund.key()), refund.refundedRun());
    }

    /** The funds of each account, under today's names, with the seconds that they paid for as their weights. */
    Map<Terms.Account, Terms.Payers> payers() {
        return usage.stream()
                .collect(Collectors.groupingBy(
                        line -> new Terms.Account(
                                line.key().cluster(), line.key().account()),
                        Collectors.collectingAndThen(Collectors.toList(), lines -> {
                            String account = lines.get(0).key().account();
                            boolean hadFund = !account.isEmpty()
                                    && lines.stream()
                                            .anyMatch(line -> !line.fund().equals(account));
                            return hadFund
                                    ? new Terms.Payers(Terms.Payers.UNKNOWN_ROW, bySeconds(lines))
                                    : Terms.Payers.NONE;
                        })));
    }

    static List<BillLine.Share> bySeconds(List<BillLine> lines) {
        Map<String, Long> seconds = lines.stream()
                .collect(Collectors.groupingBy(
                        BillLine::fund, LinkedHashMap::new, Collectors.summingLong(BillLine::seconds)));
        return seconds.entrySet().stream()
                .map(fund -> new BillLine.Share(fund.getKey(), BigDecimal.valueOf(Math.max(1, fund.getValue()))))
                .toList();
    }

    /** The clusters for which more hours of some kind have been billed than these charges have. */
    SortedSet<String> clustersWithMoreThan(List<Charge> charges) {
        return new TreeSet<>(holdersOfMore(usage.stream().map(BillLine::charge).toList(), charges, UsageKey::cluster));
    }

    /** The people on whose accounts these charges have more hours of some kind than have been billed. */
    Set<Member> membersWithLessThan(List<Charge> charges) {
        return holdersOfMore(charges, usage.stream().map(BillLine::charge).toList(), Member::of);
    }

    private static <T> Set<T> holdersOfMore(List<Charge> some, List<Charge> others, Function<UsageKey, T> holder) {
        Function<Charge, HoursOf<T>> hours =
                charge -> new HoursOf<>(holder.apply(charge.key()), StringUtils.substringBefore(charge.item(), ':'));
        Map<HoursOf<T>, Long> surplus = new HashMap<>();
        some.forEach(
                charge -> surplus.merge(hours.apply(charge), charge.seconds().orElse(0), Long::sum));
        others.forEach(
                charge -> surplus.merge(hours.apply(charge), -charge.seconds().orElse(0), Long::sum));
        surplus.values().removeIf(seconds -> seconds <= 0);
        return surplus.keySet().stream().map(HoursOf::holder).collect(Collectors.toSet());
    }

    static List<BillLine> netted(Stream<BillLine> lines) {
        Map<Netting, BillLine> net = new LinkedHashMap<>();
        lines.forEach(line -> net.merge(
                new Netting(
                        line.key(),
                        line.charge().item(),
                        line.charge().rate().map(BigDecimal::stripTrailingZeros),
                        line.charge().qos(),
                        line.charge().seconds().isPresent(),
                        NetId.of(line.sponsor()),
                        line.fund()),
                line,
                BillLine::plus));
        return List.copyOf(net.values());
    }

    /** A line whose hours are not recorded has neither hours nor an amount, so nothing is ever owed for it. */
    private static List<BillLine> withoutNothing(List<BillLine> lines) {
        return lines.stream().filter(line -> !line.isNothing()).toList();
    }
}
