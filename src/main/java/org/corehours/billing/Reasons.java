package org.corehours.billing;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.ledger.Member;
import org.corehours.usage.NetId;

/** Says why a closed month's lines have changed. */
final class Reasons {
    private Reasons() {}

    /** Turns the differences of one month into corrections. All lines of one person, account and kind of hours get one reason. */
    static List<BillLine> explained(List<BillLine> differences) {
        return differences.stream()
                .collect(Collectors.groupingBy(
                        line -> List.of(
                                Member.of(line.key()),
                                StringUtils.substringBefore(line.charge().item(), ':')),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike -> {
                    String reason = "Correction of " + alike.get(0).forMonth() + ": " + causesOf(alike);
                    return alike.stream().map(line -> line.as(BillLine.Kind.CORRECTION, reason));
                })
                .toList();
    }

    private static String causesOf(List<BillLine> alike) {
        long seconds = alike.stream().mapToLong(BillLine::seconds).sum();
        List<String> causes = new ArrayList<>();
        if (seconds != 0) {
            causes.add(seconds > 0 ? "a job's record came late or has changed" : "a job's record has changed");
        }
        if (movesBetween(alike, line -> line.charge().rate().map(BigDecimal::stripTrailingZeros))) {
            causes.add("another price applies");
        }
        if (movesBetween(alike, BillLine::fund)) {
            causes.add("the funds have changed");
        }
        if (movesBetween(alike, line -> NetId.of(line.sponsor()))) {
            causes.add("the sponsor has changed");
        }
        return causes.isEmpty() ? "the hours are listed under other names" : String.join("; ", causes);
    }

    /** Whether some hours leave one value, and some go to another. A split among funds can be off by a second. */
    private static boolean movesBetween(List<BillLine> lines, Function<BillLine, Object> value) {
        Collection<Long> net = lines.stream()
                .collect(Collectors.groupingBy(value, Collectors.summingLong(BillLine::seconds)))
                .values();
        return net.stream().anyMatch(seconds -> seconds > 0) && net.stream().anyMatch(seconds -> seconds < 0);
    }
}
