package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.platform.Language.NUMBERS;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"-123|-123", "-1234|-1,234", "-123456|-123,456", "0|0", "1234567|1,234,567"})
    void thousandsAreGroupedOnEitherSideOfZero(long number, String text) {
        assertThat(NUMBERS.grouped(number)).isEqualTo(text);
    }
}
