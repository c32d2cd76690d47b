package org.corehours.records.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.records.store.Records.END;
import static org.corehours.records.store.Records.START;
import static org.corehours.records.store.Records.SUBMIT;
import static org.corehours.records.store.Records.TIMES;
import static org.corehours.records.store.Records.WHOLE;
import static org.corehours.records.store.Records.names;
import static org.corehours.records.store.Records.second;
import static org.corehours.records.store.Records.times;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.records.store.RunTimes.Doubt;
import org.corehours.records.store.RunTimes.Progress;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Hardware;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameRunTest {
    private static final SameRun RULE = new SameRun(
            new ClusterRules(Map.of(
                    "alder",
                    new ClusterRules.Rule(
                            List.of("oak"), Map.of(), List.of(), List.of(), Optional.empty(), Hardware.UNKNOWN))),
            ZoneId.of("Europe/Berlin"));

    private static boolean areSame(RunRecord one, RunRecord other) {
        assertThat(RULE.test(one, other)).as("the order does not matter").isEqualTo(RULE.test(other, one));
        return RULE.test(one, other);
    }

    /** The other record is the task 12_3 on alder, whose JobIDRaw is 15. */
    @ParameterizedTest
    @CsvSource({
        "alder, 12_3, '', true",
        "alder, 15, 15, true",
        "alder, 15, '', true",
        "oak, 12_3, 15, true",
        "birch, 12_3, 15, false",
        "'', 12_3, 15, false",
        "alder, 12_4, 16, false",
        "alder, 12, 12, false"
    })
    void theyNeedTheSameClusterAndAnIdInCommon(String cluster, String id, String rawId, boolean same) {
        assertThat(areSame(WHOLE, Records.of(names(cluster, id, rawId, "COMPLETED"), TIMES)))
                .isEqualTo(same);
    }

    @Test
    void twoRecordsWithoutARawIdDoNotHaveThatInCommon() {
        assertThat(areSame(
                        Records.of(names("alder", "1", "", ""), TIMES), Records.of(names("alder", "2", "", ""), TIMES)))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"0, 300, true", "0, 86400, true", "1, 0, false", "3600, 3600, false"})
    void submitDecidesAndStartMayMove(long laterSubmit, long laterStart, boolean same) {
        RunTimes moved = times(SUBMIT + laterSubmit, START + laterStart, END + laterStart, Progress.ENDED);
        assertThat(areSame(WHOLE, Records.of(moved))).isEqualTo(same);
    }

    @ParameterizedTest
    @CsvSource({"0, true", "1, false"})
    void withoutSubmitStartDecides(long laterStart, boolean same) {
        assertThat(areSame(WHOLE, Records.of(times(-1, START + laterStart, END, Progress.ENDED))))
                .isEqualTo(same);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, true", "120, 0, false", "0, 120, false"})
    void aSpreadsheetsCopyIsComparedToTheMinute(long laterSubmit, long laterStart, boolean same) {
        RunTimes copy = Records.withoutSeconds(times(SUBMIT + laterSubmit, START + laterStart, END, Progress.ENDED));
        assertThat(areSame(WHOLE, Records.of(copy))).isEqualTo(same);
    }

    /** The second run follows a requeue or a resize. In some of these minutes, a run's times look like a spreadsheet's. */
    @ParameterizedTest
    @CsvSource({"true, 11", "true, 0", "false, 11", "false, 0"})
    void runsThatFollowEachOtherWithinAMinuteAreTwo(boolean hasSubmit, long wait) {
        for (long start = START; start < START + 60; start++) {
            long end = start + 15;
            RunTimes first = times(hasSubmit ? start : -1, start, end, Progress.ENDED);
            RunTimes second = times(hasSubmit ? end : -1, end + wait, end + wait + 35, Progress.ENDED);

            assertThat(areSame(Records.of(first), Records.of(second)))
                    .as("from %d", start)
                    .isFalse();
        }
    }

    /** The copy's length comes from Elapsed, or else from its Start and End. */
    @Test
    void aSpreadsheetsCopyOfARunOfSecondsIsTheSameRun() {
        for (long start = START; start < START + 60; start++) {
            RunRecord exact = Records.of(times(start, start, start + 15, Progress.ENDED));
            long minute = start / 60 * 60;
            for (long finish : List.of(minute + 15, (start + 15) / 60 * 60)) {
                assertThat(areSame(exact, Records.of(times(minute, minute, finish, Progress.ENDED))))
                        .as("from %d", start)
                        .isTrue();
            }
        }
    }

    /** The copies are of the first run, of the second, and of the second as {@code sacct -T} cuts it. */
    @ParameterizedTest
    @CsvSource({"0, 15", "0, 7200", "0, 600", "5, 15", "5, 7200", "5, 600"})
    void aSpreadsheetsCopyLeavesTheFirstOfTwoRunsInItsMinuteAsItWas(long pastTheMinute, long lengthOfCopy) {
        long minute = second("2024-11-10T10:00:00");
        long start = minute + pastTheMinute;
        RunSet<RunRecord> runs = new RunSet<>(RULE, run -> run, 3);

        List.of(
                        times(start, start, start + 15, Progress.ENDED),
                        times(start + 15, start + 15, start + 7215, Progress.ENDED),
                        times(minute, minute, minute + lengthOfCopy, Progress.ENDED, Doubt.END))
                .forEach(times -> runs.add(Records.of(times), RunRecord::updatedBy));

        assertThat(runs.items()).extracting(run -> run.times().elapsed()).containsExactly(15L, 7200L);
    }

    /** Berlin has 02:30:07 twice on that day. */
    @Test
    void bothReadingsOfTheRepeatedHourAreOneRun() {
        long first = second("2024-10-27T00:30:07");
        long again = first + 3600;
        assertThat(areSame(
                        Records.of(times(first, first, first + 9000, Progress.ENDED)),
                        Records.of(times(again, again, again + 9000, Progress.ENDED))))
                .isTrue();
    }

    @Test
    void aRecordWithoutSubmitIsNotTheEarlierSizeOfAResizedJob() {
        RunRecord firstSize = Records.of(names("alder", "12_3", "15", "RESIZING"), TIMES);
        assertThat(areSame(firstSize, Records.of(times(-1, START, END + 600, Progress.ENDED))))
                .isFalse();
    }
}
