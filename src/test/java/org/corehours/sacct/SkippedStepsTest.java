package org.corehours.sacct;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search for repeats skips the lines of steps, and must still count the same records as the pass that reads them. */
class SkippedStepsTest {
    private static final String HEADER = "JobID|User|Start|ElapsedRaw|NCPUS\n";

    private static String row(String id) {
        return id + "|ada|2026-03-01T00:00:00|3600|4\n";
    }

    @ParameterizedTest
    @CsvSource({"'10.batch||2026-03-01T00:00:00|3600|4', 3", "10.batch|, 3", "10.bat, 2", "10.|, 2"})
    void anExportMayEndInAStepThatIsCutOffBeforeTheNextExport(String last, long records) {
        Reading read = Reading.of(HEADER + row("10") + last + "\n" + HEADER + row("11"));

        assertThat(read.statistics().read()).isEqualTo(records);
        assertThat(read.statistics().count(RecordOutcome.COUNTED)).isEqualTo(2);
    }

    @Test
    void aRepeatedJobWhoseIdLooksLikeAStepCountsOnce() {
        Reading read = Reading.of(HEADER + (row("10") + row("10.1...")).repeat(2));

        assertThat(read.statistics().count(RecordOutcome.DUPLICATE)).isEqualTo(2);
    }
}
