package org.corehours.bills;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.usage.Measure;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** All that the closed bills have charged for the hours of one month: its own bill's usage, and the later corrections. */
public final class Billed {
    private final YearMonth month;
    private final List<BillLine> lines;

    /** {@code earlier} may hold lines of any kind and for any month. */
    public Billed(YearMonth month, List<BillLine> earlier) {
        this.month = month;
        this.lines = netted(
                earlier.stream().filter(line -> line.forMonth().equals(month) && line.kind() != BillLine.Kind.CREDIT));
    }

    /** One line for each key, item, rate and fund. */
    public List<BillLine> lines() {
        return lines;
    }

    /** The lines that bring what has been billed to the month as it was worked out again. */
    public List<BillLine> correctionsTo(List<BillLine> recomputed) {
        return netted(Stream.concat(recomputed.stream(), lines.stream().map(BillLine::negated))).stream()
                .map(line -> line.as(BillLine.Kind.CORRECTION, "Correction of " + month))
                .sorted(Comparator.comparing(BillLine::charge, Charge.ORDER))
                .toList();
    }

    /** A line whose hours are not recorded has neither hours nor an amount, so nothing is ever owed for it. */
    private static List<BillLine> netted(Stream<BillLine> lines) {
        Map<List<Object>, BillLine> net = new LinkedHashMap<>();
        lines.forEach(line -> net.merge(
                List.of(
                        line.key(),
                        line.charge().item(),
                        line.charge().rate().map(BigDecimal::stripTrailingZeros),
                        line.charge().qos(),
                        line.charge().seconds().isPresent(),
                        line.fund()),
                line,
                BillLine::plus));
        return net.values().stream().filter(line -> !line.isNothing()).toList();
    }

    /** The seconds of a measure that have been billed on each cluster. */
    public SortedMap<String, Long> secondsByCluster(Measure measure) {
        return lines.stream()
                .filter(line -> line.charge().isOf(measure))
                .collect(Collectors.groupingBy(
                        line -> line.key().cluster(),
                        TreeMap::new,
                        Collectors.summingLong(line -> line.charge().seconds().orElse(0))));
    }

    /** The person under whom each key's hours have been billed. A key without a sponsor is left out. */
    public Map<UsageKey, Party> sponsors() {
        Map<UsageKey, Party> sponsors = new HashMap<>();
        lines.forEach(line -> line.charge()
                .sponsor()
                .filter(party -> !party.isAccount())
                .ifPresent(party -> sponsors.put(line.key(), party)));
        return sponsors;
    }
}
