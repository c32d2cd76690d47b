package org.corehours.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Map;
import java.util.stream.IntStream;
import org.corehours.people.ShortName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArithmeticTest {

    @ParameterizedTest
    @CsvSource({
        "SPONSORS, 3, 2026-12-20, 2026-09-01, 2026-11-30",
        "SPONSORS, 1, 2028-03-01, 2028-02-01, 2028-02-29",
        "SPONSORS, 24, 2026-01-31, 2024-01-01, 2025-12-31",
        "USERS, 3, 2026-12-20, 2026-09-15, 2026-12-14",
        "USERS, 1, 2026-12-15, 2026-11-15, 2026-12-14",
        "USERS, 1, 2026-12-14, 2026-10-15, 2026-11-14",
        "USERS, 1, 2027-01-01, 2026-11-15, 2026-12-14"
    })
    void aPeriodIsTheLatestWholeMonthsThatAreOver(
            MailingType type, int months, LocalDate today, LocalDate first, LocalDate last) {
        Period period = type.usualMonths().latest(months, today);
        assertThat(period).isEqualTo(new Period(first, last));
        assertThat(period.months()).isEqualTo(months);
        assertThat(period.halfMonths()).hasSize(2 * months).allMatch(period::contains);
    }

    @ParameterizedTest
    @CsvSource({"1800, 0", "1801, 1", "5400, 2", "9000, 2", "9001, 3"})
    void hoursRoundHalfToEven(long seconds, long hours) {
        assertThat(Rounding.hours(seconds)).isEqualTo(hours);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Ada J. Peña|Ada Peña",
                "Ada King, Jr.|Ada King",
                "Olu Castellano III|Olu Castellano",
                "Rosa Castellano|R. Castellano",
                "Cher|Cher",
                "𠮷田 Srinivasaraghavan|𠮷. Srinivasaraghavan"
            })
    void namesAreShortened(String full, String shortened) {
        assertThat(ShortName.of(full)).isEqualTo(shortened);
    }

    @ParameterizedTest
    @CsvSource({"1, 8, 12", "3, 8, 38", "250, 1000, 25", "3e21, 4e21, 75"})
    void anEfficiencyIsExactAtAnySize(double used, double held, int percent) {
        var efficiency = new Efficiency();
        IntStream.range(0, 1000).forEach(run -> efficiency.add(new Measurement.Use(used, held), 1));
        assertThat(efficiency.percent()).hasValue(percent);
    }

    @Test
    void equalHoursShareARankAndNoneComeLast() {
        assertThat(Rank.byHours(Map.of("a", 9L, "b", 9L, "c", 1L, "d", 0L, "e", 0L)))
                .isEqualTo(Map.of(
                        "a",
                        new Rank(1, 5),
                        "b",
                        new Rank(1, 5),
                        "c",
                        new Rank(3, 5),
                        "d",
                        new Rank(5, 5),
                        "e",
                        new Rank(5, 5)));
    }

    @Test
    void whatWasNotRecordedStaysSoInEverySum() {
        Amounts partial = Amounts.of(measure -> measure == Measure.GPU ? Amounts.NOT_RECORDED : 5);
        Amounts sum = Amounts.of(measure -> 2).plus(partial);
        assertThat(sum.get(Measure.CPU)).hasValue(7);
        assertThat(sum.get(Measure.GPU)).isEmpty();
        assertThat(sum.cell(Measure.GPU)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 200, 0", "3, 200, 2", "0.285, 1, 28", "0.575, 1, 58", "0.28500001, 1, 29", "2, 3, 67", "0, 5, 0"})
    void aPercentageIsRoundedHalfToEvenInDecimals(double part, double whole, int percent) {
        assertThat(Rounding.percent(part, whole)).isEqualTo(percent);
    }
}
