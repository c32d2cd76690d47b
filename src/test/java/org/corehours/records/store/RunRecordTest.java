package org.corehours.records.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.records.store.Records.END;
import static org.corehours.records.store.Records.START;
import static org.corehours.records.store.Records.SUBMIT;
import static org.corehours.records.store.Records.TIMES;
import static org.corehours.records.store.Records.WHOLE;
import static org.corehours.records.store.Records.names;
import static org.corehours.records.store.Records.second;
import static org.corehours.records.store.Records.steps;
import static org.corehours.records.store.Records.times;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.records.store.RunTimes.Doubt;
import org.corehours.records.store.RunTimes.Progress;
import org.corehours.usage.NetId;
import org.corehours.usage.Placement;
import org.corehours.usage.SharedGpus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a record becomes when a later one of the same run is imported. */
class RunRecordTest {

    private static void assertEitherOrderGives(RunRecord one, RunRecord other, RunRecord expected) {
        assertThat(one.updatedBy(other)).isEqualTo(expected);
        assertThat(other.updatedBy(one)).isEqualTo(expected);
    }

    @Test
    void ofTwoThatHaveEndedTheLaterWinsEvenIfItIsShorter() {
        RunRecord later = new RunRecord(
                new RunNames("alder", "12_3", "15", NetId.of("byron"), "bio", "cpu", "high", "FAILED", ""),
                times(SUBMIT, START, END - 600, Progress.ENDED),
                new Held(4, 1, 0, Map.of(), 4, 1L << 30, SharedGpus.NONE),
                WHOLE.placement(),
                WHOLE.jobstats(),
                WHOLE.steps());
        assertThat(WHOLE.updatedBy(later)).isEqualTo(later);
    }

    @Test
    void aRecordKeepsEveryFieldThatTheOtherHasNoColumnFor() {
        RunRecord bare = new RunRecord(
                new RunNames("alder", "12_3", "", NetId.UNKNOWN, "", "", "", "", ""),
                new RunTimes(-1, START, END, END - START, -1, -1, Progress.ENDED, Set.of()),
                new Held(8, -1, -1, Map.of(), -1, -1, SharedGpus.NONE),
                new Placement("", "", 0),
                null,
                StepSummary.NONE);
        assertEitherOrderGives(WHOLE, bare, WHOLE);
    }

    @Test
    void anExportWithOnlyJobIdRawDoesNotRenameATask() {
        assertEitherOrderGives(WHOLE, Records.of(names("alder", "15", "15", "COMPLETED"), TIMES), WHOLE);
    }

    @Test
    void aSpreadsheetsCopyDoesNotTakeTheSecondsAway() {
        assertEitherOrderGives(WHOLE, Records.of(Records.withoutSeconds(TIMES)), WHOLE);
    }

    @Test
    void aSpreadsheetThatHasTheEndKeepsTheSecondsOfTheStart() {
        RunTimes merged = Records.of(times(SUBMIT, START, START + 600, Progress.RUNNING))
                .updatedBy(Records.of(Records.withoutSeconds(TIMES)))
                .times();
        assertThat(List.of(merged.submit(), merged.start(), merged.finish())).containsExactly(SUBMIT, START, END - 41);
        assertThat(merged.hasEnded()).isTrue();
    }

    @Test
    void oneThatHasEndedWinsOverALongerOneThatHasNot() {
        RunRecord mended = Records.of(times(SUBMIT, START, START, Progress.ENDED));
        assertEitherOrderGives(mended, Records.of(times(SUBMIT, START, END + 999_999, Progress.RUNNING)), mended);
    }

    @Test
    void ofTwoThatHaveNotEndedTheLongerWins() {
        RunRecord longer = Records.of(times(SUBMIT, START, END, Progress.RUNNING));
        assertEitherOrderGives(longer, Records.of(times(SUBMIT, START, END - 60, Progress.RUNNING)), longer);
    }

    @Test
    void aStartMayMoveToTheNextDay() {
        RunRecord booting = Records.of(
                times(SUBMIT, second("2024-11-10T23:58:05"), second("2024-11-10T23:59:05"), Progress.RUNNING));
        RunRecord booted =
                Records.of(times(SUBMIT, second("2024-11-11T00:04:05"), second("2024-11-11T02:00:05"), Progress.ENDED));
        assertEitherOrderGives(booting, booted, booted);
    }

    @Test
    void thePartsThatSacctHasTruncatedAreJoined() {
        long midnight = second("2024-12-01T00:00:00");
        RunRecord november = Records.of(times(SUBMIT, START, midnight, Progress.ENDED, Doubt.END));
        RunRecord december = Records.of(times(SUBMIT, midnight, midnight + 77, Progress.ENDED, Doubt.START));
        RunRecord whole = Records.of(times(SUBMIT, START, midnight + 77, Progress.ENDED));

        assertEitherOrderGives(november, december, whole);
        assertEitherOrderGives(november, whole, whole);
        assertEitherOrderGives(december, whole, whole);
    }

    @Test
    void anExportThatDoesNotShowASuspensionDoesNotUndoIt() {
        RunRecord suspended = Records.of(new RunTimes(SUBMIT, START, END, 600, 137, 86_400, Progress.ENDED, Set.of()));
        assertEitherOrderGives(
                suspended, Records.of(times(SUBMIT, START, START + 600, Progress.ENDED, Doubt.SUSPENSION)), suspended);
    }

    static Stream<Arguments> summaries() {
        StepSummary fetched = steps(true, 3, 900);
        return Stream.of(
                Arguments.of("a listing", fetched, StepSummary.NONE, fetched),
                Arguments.of("a file", fetched, steps(false, 3, 5), fetched),
                Arguments.of("--refresh", fetched, steps(true, 3, 950), steps(true, 3, 950)),
                Arguments.of("--refresh after a purge of a step", fetched, steps(true, 2, 600), fetched),
                Arguments.of("--refresh after a purge of all", fetched, StepSummary.NONE_IN_SLURM, fetched),
                Arguments.of(
                        "sacct after a file and a purge", steps(false, 3, 900), StepSummary.NONE_IN_SLURM, fetched),
                Arguments.of(
                        "a file that may lack steps", steps(false, 3, 900), steps(false, 3, -1), steps(false, 3, 900)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("summaries")
    void theStepsThatKnowMostStay(String source, StepSummary stored, StepSummary later, StepSummary expected) {
        assertThat(WHOLE.with(stored).updatedBy(WHOLE.with(later)).steps())
                .as(source)
                .isEqualTo(expected);
    }
}
