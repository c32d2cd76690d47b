package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.platform.Language.HOURS;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|0|0|0",
                "10|0|under 0.01|<0.1",
                "1800|0.5|0.5|0.5",
                "18000|5|5|5.0",
                "45000|12.5|12|12",
                "4444200|1,234|1,234|1,234"
            })
    void eachPrecisionOfHoursHasItsOwnDecimals(long seconds, String below100, String below1, String below10) {
        assertThat(HOURS.hundredthsBelow100(seconds)).isEqualTo(below100);
        assertThat(HOURS.hundredthsBelow1(seconds)).isEqualTo(below1);
        assertThat(HOURS.tenthsBelow10(seconds)).isEqualTo(below10);
    }

    @Test
    void aLowerBoundIsRoundedDown() {
        assertThat(HOURS.estimate(7.9, true)).isEqualTo("7");
        assertThat(HOURS.estimate(7.9, false)).isEqualTo("8");
    }

    @Test
    void anotherLocaleChangesTheSignsAndTheMonths() {
        Numbers german = new Numbers(Locale.GERMANY);
        assertThat(german.grouped(1234567)).isEqualTo("1.234.567");
        assertThat(german.share(23, 1000)).isEqualTo("2,3%");
        assertThat(german.money(new BigDecimal("1234.50"))).isEqualTo("1.234,50");
        assertThat(german.money(new BigDecimal("-123456.000"))).isEqualTo("-123.456,000");
        assertThat(german.money(new BigDecimal("1234567"))).isEqualTo("1.234.567");
        assertThat(new HourFormats(Locale.GERMANY).tenthsBelow10(18000)).isEqualTo("5,0");
        assertThat(new Dates(Locale.GERMANY).day(LocalDate.of(2026, 10, 1))).isEqualTo("Okt. 1, 2026");
    }
}
