package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.corehours.testing.ChangingSite;
import org.corehours.testing.Outcome;

/** Closes each month of a {@link ChangingSite}, and knows what each month should have cost. */
final class MonthlyBills {
    private final ChangingSite centre;

    /** The hours of each user in each month, as Slurm had them when the month was closed. */
    private final Map<YearMonth, Map<String, Long>> closed = new TreeMap<>();

    /** The same, as Slurm had them when the month was last settled. */
    private final Map<YearMonth, Map<String, Long>> due = new TreeMap<>();

    MonthlyBills(ChangingSite centre) {
        this.centre = centre;
        centre.site
                .set("charges.funds", "funds.csv")
                .files()
                .write(
                        "funds.csv",
                        "account,fund,share,from,until\nchem,01,30%,,\nchem,02,70%,,2024-03\nchem,03,70%,2024-04,\nscience,04,,,\n");
    }

    /** Returns what a closed month's bill has for a user, in hours. */
    Optional<Long> closedHours(YearMonth month, String user) {
        return Optional.ofNullable(closed.get(month)).map(hours -> hours.getOrDefault(user, 0L));
    }

    void closeTheMonthBefore(LocalDate day) {
        List<String> line = List.of("bill", "--close");
        due.replaceAll((earlier, hours) -> hoursIn(earlier, day));
        Outcome outcome = centre.run(day, line);
        if (outcome.exit() == 3) {
            outcome = centre.run(day, line, "--force", "gap,runaway");
        }
        outcome.ok();
        YearMonth month = YearMonth.from(day).minusMonths(1);
        closed.put(month, hoursIn(month, day));
        due.put(month, hoursIn(month, day));
    }

    private Map<String, Long> hoursIn(YearMonth month, LocalDate day) {
        Map<String, Long> hours = new TreeMap<>();
        centre.slurm
                .runs()
                .forEach(job -> hours.merge(
                        job.user(),
                        job.hoursIn(month.atDay(1), month.plusMonths(1).atDay(1), ChangingSite.morning(day)),
                        Long::sum));
        hours.values().removeIf(sum -> sum == 0);
        return hours;
    }

    /** An hour costs one cent. */
    void assertNoHourIsBilledTwiceOrMissed() {
        Map<YearMonth, Map<String, Long>> billed = new TreeMap<>();
        for (YearMonth month : closed.keySet()) {
            for (Map<String, String> line : centre.site.files().csv("archive/bills/" + month + "/lines.csv")) {
                billed.computeIfAbsent(YearMonth.parse(line.get("for-month")), absent -> new TreeMap<>())
                        .merge(
                                line.get("netid"),
                                new BigDecimal(line.get("amount"))
                                        .movePointRight(2)
                                        .longValueExact(),
                                Long::sum);
            }
        }
        assertThat(billed).hasSize(14).isEqualTo(due);
    }
}
