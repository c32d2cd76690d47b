package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.ledger.AccountUse;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An account uses 10 hours on each day of July 2024. Each row is its hours, its first day and its last day. */
class PoolTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100 1 31; 100 1 31            | 15 | 150 of 200
            100 1 31; 100 20 31           | 15 | 150 of 100
            100 1 31; 100 12 31           | 15 | 150 of 200
            100 1 20; 100 1 31            | 15 | 100 of 100, 50 of 100
            100 1 31; 100 1 20            | 15 | 100 of 100, 50 of 100
            100 1 20; 100 13 31           | 15 | 120 of 100, 30 of 100
            100 1 25; 100 1 31            | 24 | 100 of 100, 140 of 100
            100 1 5; 100 1 31             | 12 | 70 of 100
            20 1 10; 50 5 15; 500 14 31   | 20 | 70 of 500
            20 1 10; 120 5 15; 500 14 31  | 20 | 50 of 500
            100 1 5; 100 10 31            | 12 | 30 of 100
            100 1 5                       | 12 | ''
            """)
    void eachHourCountsOnce(String rows, int day, String shares) {
        Period today = new Period(july(day), july(day));

        assertThat(pool(rows)
                        .sharesOn(
                                today,
                                july(day),
                                days -> new AccountUse(days.length() * 36_000L, Optional.empty(), OptionalLong.empty()))
                        .stream()
                        .map(share -> share.usedSeconds() / 3600 + " of "
                                + share.grant().allocation().grantedSeconds() / 3600)
                        .collect(Collectors.joining(", ")))
                .isEqualTo(shares);
    }

    @ParameterizedTest
    @CsvSource({"10 1 10; 10 5 15; 10 14 31, 1", "10 1 4; 10 5 15; 10 14 31, 5", "10 1 13; 10 14 31, 14"})
    void theRecordMustReachBackToTheFirstRowThatCouldHaveTakenHours(String rows, int first) {
        assertThat(pool(rows).firstDayFor(new Period(july(20), july(20)))).contains(july(first));
    }

    private static LocalDate july(int day) {
        return LocalDate.of(2024, 7, day);
    }

    private static Pool pool(String rows) {
        return Pool.of(Stream.of(rows.split("; "))
                        .map(row -> Stream.of(row.split(" "))
                                .mapToInt(Integer::parseInt)
                                .toArray())
                        .map(row -> new Grant(
                                new Allocation(
                                        List.of("phys"),
                                        Optional.empty(),
                                        Measure.CPU,
                                        row[0] * 3600L,
                                        Allocation.FROM_FILE,
                                        Optional.empty(),
                                        Set.of(),
                                        Set.of(),
                                        Optional.empty(),
                                        Optional.empty()),
                                new Period(july(row[1]), july(row[2]))))
                        .toList())
                .get(0);
    }
}
