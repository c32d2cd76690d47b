package org.corehours.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.corehours.records.FoundRun;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each exit is written as sacct prints it. */
class ExitCodesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127 | 0:0   |          | 127 or 255
            127 | -1:-1 | 127:0    | 127 or 255
            127 | 255:0 | 127:0    | 255
            127 | 127:0 | 127:0    | 127
            9   | 0:9   | 0:9      | 137
            11  | 3:0   | 3:0 0:11 | 139
            9   | 9:0   | 9:0 0:9  | 9 or 137
            1   | 255:0 | 127:0    | 1 or 129
            """)
    void aScriptsCodeIsSettledOnlyByItsSteps(long shown, String derived, String steps, String expected) {
        assertThat(ExitCodes.inWords(ExitCodes.ofScript(shown, exit(derived), exits(steps))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3 | 5:0   | 3:0 5:0 | 3
            3 | 131:0 | 3:0     | 131
            3 | 131:0 | 3:0 3:0 | 3 or 131
            3 | 200:0 | 3:0 72:0 | 3 or 131
            3 | -1:-1 | 3:0     | 3 or 131
            """)
    void noStepsCodeIsAboveTheDerivedOne(long shown, String derived, String steps, String expected) {
        assertThat(ExitCodes.inWords(ExitCodes.ofLaunched(shown, exit(derived), exits(steps))))
                .isEqualTo(expected);
    }

    private static FoundRun.Exit exit(String text) {
        String[] parts = text.split(":");
        return new FoundRun.Exit(Long.parseLong(parts[0]), Long.parseLong(parts[1]));
    }

    private static List<FoundRun.Exit> exits(String text) {
        return text == null
                ? List.of()
                : Stream.of(text.split(" ")).map(ExitCodesTest::exit).toList();
    }
}
