package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.corehours.platform.Sheet;

class DraftingPropertiesTest {
    private static final Sheet.Row ROW = new Sheet.Row(Path.of("adjustments.csv"), 2, Map.of());

    @Property(tries = 3000, seed = "2026", shrinking = ShrinkingMode.OFF)
    void afterEachBillEveryMonthHasCostEachFundWhatItOwes(@ForAll long seed) {
        Random random = new Random(seed);
        SeededHistory history = new SeededHistory(random);
        BillingOracle oracle = new BillingOracle(history);
        List<YearMonth> order = new ArrayList<>(SeededHistory.MONTHS);
        if (random.nextBoolean()) {
            Collections.shuffle(order, random);
        }

        Books books = Books.EMPTY;
        for (YearMonth month : order) {
            boolean hasNews = IntStream.range(0, random.nextInt(6))
                            .filter(any -> history.change())
                            .count()
                    > 0;
            hasNews |= loseARun(history, books, random);
            Set<YearMonth> corrected = books.months().stream()
                    .filter(closed -> random.nextInt(5) == 0 && !history.hasLostDayIn(closed))
                    .collect(Collectors.toSet());
            Map<String, Long> amounts = random.nextBoolean()
                    ? Map.of()
                    : Map.of(history.any(SeededHistory.ACCOUNTS), random.nextLong(-999, 999));
            List<Adjustment> rows = new ArrayList<>(refund(history, books, month, random));
            amounts.forEach((account, cents) ->
                    rows.add(new Adjustment.Amount(ROW, month, account, "Outage", BigDecimal.valueOf(cents, 2))));

            Drafting.Draft draft = Drafting.draft(
                    new Drafting.Order(month, corrected, Set.of(), Optional.empty()),
                    books,
                    history.today(rows),
                    history);
            books = books.with(draft.bill());
            oracle.close(month, corrected, amounts);

            assertThat(draft.obstacles()).isEmpty();
            assertThat(billed(books)).isEqualTo(oracle.expected());
            if (!hasNews && corrected.isEmpty()) {
                assertThat(draft.bill().lines()).noneMatch(line -> line.kind() == BillLine.Kind.CORRECTION);
            }
        }
    }

    /** A month that has lost a day is not closed, so only runs that lie wholly in closed months are lost. */
    private static boolean loseARun(SeededHistory history, Books books, Random random) {
        SeededHistory.Record run = history.any(history.runs);
        return random.nextInt(4) == 0 && books.months().containsAll(monthsOf(run)) && history.lost.add(run);
    }

    private static List<Adjustment> refund(SeededHistory history, Books books, YearMonth month, Random random) {
        SeededHistory.Record run = history.any(history.runs);
        boolean isBilled = monthsOf(run).stream()
                .anyMatch(each -> each.equals(month) || books.months().contains(each));
        return random.nextBoolean() && isBilled && !history.lost.contains(run) && history.refunded.add(run.id)
                ? List.of(new Adjustment.Job(ROW, month, Optional.empty(), "A node failed", run.id, Optional.empty()))
                : List.of();
    }

    private static List<YearMonth> monthsOf(SeededHistory.Record run) {
        return SeededHistory.MONTHS.stream()
                .filter(month -> run.touches(Terms.Bounds.of(month, ZoneOffset.UTC)))
                .toList();
    }

    private static Map<String, Long> billed(Books books) {
        Map<String, Long> cents = new TreeMap<>();
        books.lines()
                .forEach(line -> cents.merge(
                        line.forMonth() + " " + line.fund(),
                        line.amount().orElseThrow().movePointRight(2).longValueExact(),
                        Long::sum));
        cents.values().removeIf(sum -> sum == 0);
        return cents;
    }
}
