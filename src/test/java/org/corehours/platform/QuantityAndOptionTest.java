package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityAndOptionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 CPU-hours                 | 1 CPU-hour
            <b>1</b> billing hours      | <b>1</b> billing hour
            0.5 of 1 1G.5GB-hours used  | 0.5 of 1 1G.5GB-hour used
            1 days'                     | 1 day's
            1 more files                | 1 more file
            at least 1 GPU-hours        | at least 1 GPU-hour
            At least 0 of 9 CPU-hours   | 0 of 9 CPU-hours, as far as the records show
            at least <b>0</b> jobs      | <b>0</b> jobs, as far as the records show
            """)
    void aCountOfOneOrALowerBoundOfZeroIsReworded(String text, String worded) {
        assertThat(Wording.quantity(text)).isEqualTo(worded);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "21 jobs",
                "0.1 CPU-hours",
                "1,001 jobs",
                "1 of 9 CPU-hours",
                "1 active user",
                "at least 0.5 GPU-hours",
                "0 jobs"
            })
    void otherCountsStayAsTheyAre(String text) {
        assertThat(Wording.quantity(text)).isEqualTo(text);
    }

    @Test
    void onlyOptionsInTheTextAreKeptWhole() {
        String markup = "<!--note--><p style=\"color:var(--ink)\">a--b ";
        assertThat(Wording.unbrokenOptions(markup + "--mem-per-cpu.</p>"))
                .isEqualTo(markup + "<span style=\"white-space:nowrap\">--mem-per-cpu</span>.</p>");
    }
}
