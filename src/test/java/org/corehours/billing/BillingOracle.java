package org.corehours.billing;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What each month should have cost each fund, worked out in whole cents without the code for bills. */
final class BillingOracle {
    /** Prices are in ten-thousandths of a dollar. The special price is for the partition that is called "long". */
    record Prices(int usual, int special, boolean isLongRenamed) {
        int of(SeededHistory.Record run) {
            return run.state.equals("NODE_FAIL") ? 0 : run.partition.equals("long") && !isLongRenamed ? special : usual;
        }
    }

    private static final class Month {
        Prices prices;
        final Map<String, Map<String, Integer>> funds = new HashMap<>();
        final Map<String, String> sponsors = new HashMap<>();
        final Map<String, Long> adjustments = new HashMap<>();
        Map<String, Long> usage = Map.of();
    }

    private final SeededHistory history;
    private final SortedMap<YearMonth, Month> closed = new TreeMap<>();

    BillingOracle(SeededHistory history) {
        this.history = history;
    }

    void close(YearMonth month, Set<YearMonth> corrected, Map<String, Long> adjustments) {
        Month own = new Month();
        own.prices = history.prices;
        adjustments.forEach((account, cents) -> share(cents, fundsToday(account), own.adjustments));
        closed.put(month, own);
        for (YearMonth each : corrected) {
            Month old = closed.get(each);
            old.prices = history.prices;
            old.funds.replaceAll(history.funds::getOrDefault);
        }
        closed.forEach((each, terms) -> {
            if (!history.hasLostDayIn(each)) {
                terms.usage = price(each, terms);
            }
        });
    }

    private Map<String, Integer> fundsToday(String account) {
        return history.funds.getOrDefault(account, Map.of(account, 100));
    }

    private Map<String, Long> price(YearMonth month, Month terms) {
        long[] edges = Stream.of(
                        month.atDay(1), month.atDay(15), month.plusMonths(1).atDay(1))
                .mapToLong(day -> day.toEpochDay() * 86_400)
                .toArray();
        Map<List<Object>, Long> lines = new HashMap<>();
        for (SeededHistory.Record run : history.runs) {
            for (int half = 0; half < 2; half++) {
                long seconds = Math.min(run.end, edges[half + 1]) - Math.max(run.start, edges[half]);
                if (seconds > 0) {
                    terms.funds.computeIfAbsent(run.account, this::fundsToday);
                    String sponsor = terms.sponsors.computeIfAbsent(
                            half + run.user + run.account, absent -> history.sponsors.get(run.user));
                    if (!history.refunded.contains(run.id)) {
                        lines.merge(
                                List.of(run.account, terms.prices.of(run), run.user, run.partition, sponsor),
                                seconds * run.cpus,
                                Long::sum);
                    }
                }
            }
        }
        Map<String, Long> cents = new HashMap<>();
        lines.forEach((line, seconds) ->
                share(roundToEven(seconds * (int) line.get(1), 360_000), terms.funds.get((String) line.get(0)), cents));
        return cents;
    }

    private static long roundToEven(long number, long divisor) {
        long below = number / divisor;
        long twiceTheRest = 2 * (number % divisor);
        return twiceTheRest > divisor || (twiceTheRest == divisor && below % 2 == 1) ? below + 1 : below;
    }

    private static void share(long cents, Map<String, Integer> percents, Map<String, Long> sums) {
        long whole = Math.abs(cents);
        long left = whole
                - percents.values().stream()
                        .mapToLong(percent -> whole * percent / 100)
                        .sum();
        List<String> byRemainder = new ArrayList<>(percents.keySet());
        byRemainder.sort(Comparator.comparingLong(fund -> -(whole * percents.get(fund) % 100)));
        for (String fund : byRemainder) {
            sums.merge(fund, Long.signum(cents) * (whole * percents.get(fund) / 100 + (left-- > 0 ? 1 : 0)), Long::sum);
        }
    }

    /** The cents of each month and fund. */
    Map<String, Long> expected() {
        Map<String, Long> all = new TreeMap<>();
        closed.forEach((month, own) -> Stream.of(own.usage, own.adjustments)
                .forEach(part -> part.forEach((fund, cents) -> all.merge(month + " " + fund, cents, Long::sum))));
        all.values().removeIf(cents -> cents == 0);
        return all;
    }
}
