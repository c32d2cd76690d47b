package org.corehours.billing;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.ledger.Member;
import org.corehours.platform.Failure;
import org.corehours.usage.NetId;
import org.corehours.usage.Run;

/**
 * Takes refunded runs out of a month's lines. A bill rounds each line, and not each job. So a run's credit is what its line costs
 * with it, less what the line costs without it, and a thousand short tasks get back what they cost together.
 */
final class Credits {
    /** The funds' parts of one line, as they were paid and as they are after the refunds so far. */
    private static final class Line {
        final List<BillLine> paid = new ArrayList<>();
        List<BillLine> left = paid;

        BillLine first() {
            return paid.get(0);
        }
    }

    private record Owner(Member member, String item) {}

    private record Place(String partition, String qos, Optional<BigDecimal> price, NetId sponsor) {}

    private final Map<Owner, Map<Place, Line>> lines = new HashMap<>();
    private final Function<List<BillLine>, List<BillLine.Share>> split;

    /** {@code split} gives the funds of a line from its parts. */
    Credits(List<BillLine> usage, Function<List<BillLine>, List<BillLine.Share>> split) {
        this.split = split;
        usage.stream()
                .filter(line -> line.charge().seconds().orElse(0) >= 0)
                .forEach(line -> lines.computeIfAbsent(ownerOf(line.charge()), absent -> new LinkedHashMap<>())
                        .computeIfAbsent(placeOf(line.charge(), line.sponsor()), absent -> new Line())
                        .paid
                        .add(line));
    }

    /** The credits for the charges of one run. A run that cost nothing gets a line of 0, which shows that its row was handled. */
    Stream<BillLine> take(Run run, List<Charge> charges, String reason) {
        return charges.stream()
                .flatMap(charge -> lineOf(charge, run).stream().flatMap(line -> take(charge, line)))
                .map(part -> BillLine.credit(
                                part.forMonth(),
                                part.key(),
                                Adjustment.Job.ITEM + run.id(),
                                part.sponsor(),
                                part.amount().orElse(BigDecimal.ZERO),
                                part.charge().currency(),
                                reason)
                        .paidBy(part.fund()));
    }

    private Stream<BillLine> take(Charge charge, Line line) {
        List<BillLine> before = line.left;
        long seconds = before.stream().mapToLong(BillLine::seconds).sum()
                - charge.seconds().orElse(0);
        line.left = BillLine.usage(
                        line.first().charge().lasting(OptionalLong.of(Math.max(0, seconds))),
                        line.first().sponsor())
                .sharedOut(split.apply(line.paid));
        return Stream.concat(line.left.stream(), before.stream().map(BillLine::negated));
    }

    /**
     * The line that holds these hours. If the month was closed without terms, a name or a parent account may have changed since, and
     * the owner's only line that could hold them is taken.
     */
    private Optional<Line> lineOf(Charge charge, Run run) {
        Map<Place, Line> own = lines.getOrDefault(ownerOf(charge), Map.of());
        Line exact = own.get(placeOf(charge, charge.sponsorCell(Set.of())));
        if (exact != null || own.isEmpty()) {
            return Optional.ofNullable(exact);
        }
        List<Line> inPartition = own.values().stream()
                .filter(line -> line.first().key().equals(charge.key()))
                .toList();
        List<Line> possible = inPartition.isEmpty() ? List.copyOf(own.values()) : inPartition;
        if (possible.stream()
                        .map(line -> priceOf(line.first().charge()))
                        .distinct()
                        .count()
                > 1) {
            throw Failure.badInput("the bill for " + charge.month() + " does not show at which rate the job " + run.id()
                    + " was charged; in the adjustments file, give an amount instead");
        }
        return possible.stream()
                .max(Comparator.comparingLong(
                        line -> line.left.stream().mapToLong(BillLine::seconds).sum()));
    }

    private static Owner ownerOf(Charge charge) {
        return new Owner(Member.of(charge.key()), charge.item());
    }

    private static Place placeOf(Charge charge, String sponsor) {
        return new Place(charge.key().partition(), charge.qos(), priceOf(charge), NetId.of(sponsor));
    }

    private static Optional<BigDecimal> priceOf(Charge charge) {
        return charge.rate().map(BigDecimal::stripTrailingZeros);
    }
}
