package org.corehours.billing;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.usage.NetId;

/**
 * One correction, as the fields of a sentence.
 *
 * @param oldRate is empty unless the same hours get a new price
 * @param removed the hours that are taken back at each rate; there are none if the same hours get a new price
 * @param reason why the month has changed
 */
record Sentence(
        String month,
        String name,
        String account,
        String unit,
        String hours,
        String oldRate,
        String newRate,
        List<Hours> removed,
        List<Hours> added,
        String reason,
        String amount) {
    /** {@code rate} is empty if the hours have no price. */
    record Hours(String hours, String rate) {}

    boolean removesAndAdds() {
        return !removed.isEmpty() && !added.isEmpty();
    }

    /** Whether only a cent moves, because a line is rounded anew. */
    boolean isRounding() {
        return oldRate.isEmpty() && removed.isEmpty() && added.isEmpty();
    }

    /** One sentence for each month, person, account and item. A move between two sponsors gets one for each. */
    static List<Sentence> of(List<BillLine> corrections, Function<NetId, String> nameOf) {
        return corrections.stream()
                .collect(Collectors.groupingBy(
                        line -> List.of(
                                line.forMonth(),
                                line.key().account(),
                                line.key().netid(),
                                line.charge().item(),
                                line.sponsor()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(alike -> of(alike, nameOf.apply(alike.get(0).key().netid())))
                .filter(sentence -> !sentence.isRounding() || !sentence.amount.matches("[0.,]+"))
                .toList();
    }

    private static Sentence of(List<BillLine> alike, String name) {
        BillLine first = alike.get(0);
        Map<Optional<BigDecimal>, String> spelling = new HashMap<>();
        Map<String, Long> byRate = new TreeMap<>();
        for (BillLine line : alike) {
            Optional<BigDecimal> rate = line.charge().rate();
            String shown = spelling.computeIfAbsent(
                    rate.map(BigDecimal::stripTrailingZeros),
                    absent -> rate.map(BigDecimal::toPlainString).orElse(""));
            byRate.merge(shown, line.seconds(), Long::sum);
        }
        List<Hours> removed = hours(byRate, -1);
        List<Hours> added = hours(byRate, 1);
        boolean isNewPrice = removed.size() == 1
                && added.size() == 1
                && !byRate.containsKey("")
                && alike.stream().mapToLong(BillLine::seconds).sum() == 0;
        return new Sentence(
                DATES.longMonth(first.forMonth()),
                name,
                first.key().account(),
                StatementView.unitOf(first.charge()),
                isNewPrice ? added.get(0).hours : "",
                isNewPrice ? removed.get(0).rate : "",
                isNewPrice ? added.get(0).rate : "",
                isNewPrice ? List.of() : removed,
                isNewPrice ? List.of() : added,
                StringUtils.substringAfter(first.reason(), ": "),
                NUMBERS.money(BillLine.total(alike, first.charge().currency())));
    }

    private static List<Hours> hours(Map<String, Long> byRate, int sign) {
        return byRate.entrySet().stream()
                .filter(each -> Long.signum(each.getValue()) == sign)
                .map(each -> {
                    BigDecimal hours =
                            StatementView.hoursOf(Math.abs(each.getValue())).stripTrailingZeros();
                    return new Hours(NUMBERS.money(hours.setScale(Math.max(0, hours.scale()))), each.getKey());
                })
                .toList();
    }
}
