package org.corehours.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Delimiters and line breaks in the text that users control. */
class FreeTextTest {
    /** Each a header, and a record with places for its id and its text. */
    private static final List<String> LAYOUTS = List.of(
            "JobName|JobID|User|Start|ElapsedRaw|NCPUS\nTEXT|ID|ada|1794301200|60|4",
            "JobID|JobName|User|Start|ElapsedRaw|NCPUS\nID|TEXT|ada|1794301200|60|4",
            "JobID|User|Start|ElapsedRaw|Comment|NCPUS\nID|ada|1794301200|60|TEXT|4",
            "JobID|User|Start|ElapsedRaw|NCPUS|WorkDir|State\nID|ada|1794301200|60|4|TEXT|FAILED",
            "JobID|User|Start|ElapsedRaw|NCPUS|SubmitLine\nID|ada|1794301200|60|4|TEXT",
            "JobID|User|Start|ElapsedRaw|NCPUS|Constraints|\nID|ada|1794301200|60|4|TEXT|",
            "JobID|User|JobName|Start|ElapsedRaw|NCPUS|WorkDir\nID|ada|TEXT|1794301200|60|4|TEXT");

    private static final List<String> TEXTS = List.of(
            "a|b",
            "|",
            "|||||||||",
            "intel|amd|99",
            "\"quoted|",
            "two\nlines",
            "\n",
            "a\n\n\nb",
            "a\r\nb",
            "a|b\nc",
            "a\nb|c",
            "sbatch --wrap 'cat x |\n  sort | uniq -c\n  echo done'",
            "cut -d, -f\nuser,account,partition\nx");

    static Stream<Arguments> texts() {
        return LAYOUTS.stream().flatMap(layout -> TEXTS.stream().map(text -> arguments(layout, text)));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void costsNoRunItsHours(String layout, String text) {
        List<String> parts = layout.lines().toList();
        String record = parts.get(1) + "\n";
        Reading reading = Reading.of(parts.get(0) + "\n"
                + record.replace("ID", "1").replace("TEXT", text)
                + record.replace("ID", "2").replace("TEXT", "plain")
                + record.replace("ID", "3").replace("TEXT", text));
        assertThat(reading.rejections()).isEmpty();
        assertThat(reading.sizes()).containsExactly("ada 4x60", "ada 4x60", "ada 4x60");
    }

    @Test
    void joinedLinesAreCountedInAWarning() {
        Reading reading = Reading.of("JobID|JobName|User|Start|ElapsedRaw|NCPUS\n1|a\nb\nc|ada|1794301200|60|4\n");
        assertThat(reading.statistics().warnings()).singleElement().asString().matches("lines joined .*: 2");
    }

    @Test
    void aUserBetweenTwoTextsIsNotGuessed() {
        Reading reading =
                Reading.of("JobID|JobName|User|WorkDir|Start|ElapsedRaw|NCPUS\n1|a|bob|ada|/x|1794301200|60|4\n");
        assertThat(reading.runs()).isEmpty();
        assertThat(reading.rejections()).singleElement().asString().contains("jobs:2:", "more than one way");
    }

    @Test
    void aRecordThatWasCutOffDoesNotSwallowTheNext() {
        Reading reading = Reading.of("""
                JobID|JobName|User|Start|ElapsedRaw|NCPUS
                1|cut of
                2|whole|bob|1794301200|60|4
                """);
        assertThat(reading.sizes()).containsExactly("bob 4x60");
        assertThat(reading.rejections()).containsExactly("jobs:2: 2 fields where 6 are expected");
    }

    @Test
    void aDamagedRecordIsNotTakenForTheRestOfAJobName() {
        Reading reading = Reading.of("""
                JobID|User|Start|ElapsedRaw|NCPUS|JobName
                1|ada|1794301200|60|4|x
                2|bob
                x3|cy|1794301200|60|4|y
                """);
        assertThat(reading.sizes()).containsExactly("ada 4x60");
        assertThat(reading.rejections()).hasSize(2);
    }

    @Test
    void theRestOfADamagedRecordDoesNotTurnAWholeOneIntoText() {
        Reading reading = Reading.of("""
                JobID|JobName|User|Start|ElapsedRaw|NCPUS|State
                1|x|ada|1794301200|60|4|odd state
                me|bob|1794301200|99|8|FAILED
                """);
        assertThat(reading.sizes()).containsExactly("ada 4x60");
        assertThat(reading.rejections()).hasSize(1);
    }

    @Test
    void aRecordGluedToTheLastColumnIsNotLostInIt() {
        Reading reading = Reading.of("""
                JobID|User|Start|ElapsedRaw|NCPUS|AdminComment
                1|ada|1794301200|60|4|2|bob|1794301200|60|4|
                """);
        assertThat(reading.rejections()).singleElement().asString().contains("two records are on one line");
    }

    @Test
    void aQuotedCellMayHoldAnything() {
        Reading reading = Reading.of("""
                JobID,JobName,User,Start,ElapsedRaw,NCPUS
                1,"a, ""b""
                c",ada,1794301200,60,4
                2,5" disk,bob,1794301200,60,4
                """);
        assertThat(reading.sizes()).containsExactly("ada 4x60", "bob 4x60");
        assertThat(reading.rejections()).isEmpty();
    }
}
