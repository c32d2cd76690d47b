package org.corehours.billing;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.ledger.Ledger;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Period;
import org.corehours.usage.UsageByKind;

/** Prices the usage of a ledger's period. Each half month is priced with the account tree that it had. */
final class PricedUsage {
    private final Map<MonthUsage.Id, List<Tariff.Use>> uses = new HashMap<>();
    private final Tariff tariff;

    /** Only the usage of {@code months} can be priced afterwards. */
    PricedUsage(Tariff tariff, Set<YearMonth> months, Ledger ledger, UsageByKind kinds) {
        this.tariff = tariff;
        for (Period half : ledger.period().halfMonths()) {
            if (!months.contains(YearMonth.from(half.first()))) {
                continue;
            }
            ledger.partsOf(half).values().stream()
                    .flatMap(part -> part.rows().stream())
                    .filter(row -> !row.amounts().isNothing())
                    .forEach(row -> kinds.divide(half, row)
                            .forEach((kind, part) -> uses.computeIfAbsent(
                                            new MonthUsage.Id(YearMonth.from(half.first()), row.key(), row.sponsor()),
                                            absent -> new ArrayList<>())
                                    .add(new Tariff.Use(part, kind))));
        }
    }

    /** The lines of one of the ledger's {@link Ledger#months}. */
    List<Charge> linesOf(MonthUsage use) {
        return tariff.charge(use.month(), partsOf(use)).stream()
                .map(line -> line.of(use))
                .toList();
    }

    /** Names each fact that the record lacks and that the price of this usage depends on. */
    Stream<String> lackingFactsOf(MonthUsage use) {
        return partsOf(use).stream().flatMap(part -> tariff.lackingFact(use.month(), part).stream());
    }

    private List<Tariff.Use> partsOf(MonthUsage use) {
        return uses.getOrDefault(new MonthUsage.Id(use.month(), use.key(), use.sponsor()), List.of());
    }
}
