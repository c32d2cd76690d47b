package org.corehours.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of single records. */
class RecordsTest {
    private static final String HEADER = "JobID|User|Submit|Start|End|ElapsedRaw|NCPUS|AllocTRES\n";

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1|ada||1794301200||60|4|cpu=4                  ; counted
            1|ada||1794301200|1794301200|0|4|cpu=4         ; counted
            1|ada||1694301200||60|4|cpu=4                  ; outside-period
            1|ada||None|1794301200|0|4|                    ; never-ran
            1|ada||Unknown|Unknown|0|4|                    ; never-ran
            17_[4-6,8-9%2]|ada||||0|4|                     ; never-ran
            1|ada||1794301200|1794301200|0|4|              ; never-ran
            9.batch|||1794301200||60|4|cpu=4               ; steps
            9.interactive|||x||x|x|x                       ; steps
            17_3.0|||1794301200||60|4|cpu=4                ; steps
            """)
    void hasExactlyOneFate(String record, String fate) {
        ReadStatistics statistics = Reading.of(HEADER + record).statistics();
        assertThat(Stream.of(RecordOutcome.values()).filter(each -> statistics.count(each) > 0))
                .singleElement()
                .hasToString(fate);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1|ada||1794301200||-60|4|                ; ElapsedRaw "-60"
            1|ada||1794301200||4294967295|4|         ; ElapsedRaw "4294967295"
            1|ada||1794301200||3.600|4|              ; ElapsedRaw "3.600"
            1|ada||1794301200|||4|                   ; gives no duration
            1|ada||1794301200|1794301100||4|         ; gives no duration
            1|ada||1794301200||60|-4|                ; CPU count (NCPUS) "-4"
            1|ada||1794301200||60|4294967294|        ; CPU count (NCPUS) "4294967294"
            1|ada||1794301200||60|1,02|              ; CPU count (NCPUS) "1,02"
            1|ada||1794301200||60||                  ; CPU count
            1|ada||1794301200||60|4|gres/gpu=two     ; AllocTRES "gres/gpu=two"
            1|ada||1794301200||60|4|gres/gpu=-1      ; AllocTRES
            1|ada||1794301200||60|4|cpu=4,gres/g     ; AllocTRES
            1|ada||10/11/2026 10:00||60|4|           ; Start "10/11/2026 10:00"
            1|ada||1.7943E+09||60|4|                 ; Start "1.7943E+09"
            1|ada||2026-02-30T10:00:00||60|4|        ; Start
            1|ada||1794301200000||60|4|              ; Start
            x|ada||1794301200||60|4|                 ; JobID "x"
            1.23457E+07|ada||1794301200||60|4|       ; JobID "1.23457E+07"
            1|ada||1794301200||60                    ; 6 fields where 8 are expected
            1|ada|bob||1794301200||60|4|cpu=4        ; 9 fields where 8 are expected
            """)
    void isRejectedWithItsLineAndCause(String record, String cause) {
        Reading reading = Reading.of(HEADER + "\n" + record + "\n2|bob||1794301200||60|4|\n");
        assertThat(reading.rejections())
                .singleElement()
                .asString()
                .startsWith("jobs:3: ")
                .contains(cause);
        assertThat(reading.sizes()).containsExactly("bob 4x60");
    }

    /** Berlin has 02:00 to 03:00 twice on 25 October 2026, first at +02 and then at +01. */
    @ParameterizedTest
    @CsvSource({
        "01:00, 02:30, 04:00, 9000, 02:30+02",
        "01:00, 02:30, 04:00, 5400, 02:30+01",
        "01:00, 02:40, 02:10, 1800, 02:40+02",
        "01:00, 02:10, 02:40, 5400, 02:10+02",
        "02:50, 02:10, 02:40, 1800, 02:10+01",
        "01:00, 01:30, 02:30, 7200, 01:30+02"
    })
    void theRepeatedHourIsReadToAgreeWithElapsedAndSubmit(
            String submit, String start, String end, long elapsed, String meant) {
        String record = "1|ada|DAY%s:00|DAY%s:00|DAY%s:00|%d|4|".formatted(submit, start, end, elapsed);
        long second = OffsetDateTime.parse("2026-10-25T" + meant + ":00").toEpochSecond();
        assertThat(Reading.of(HEADER + record.replace("DAY", "2026-10-25T")).runs())
                .singleElement()
                .extracting("start", "begin", "finish")
                .containsExactly(second, second, second + elapsed);
    }

    @Test
    void onlyRecordsThatAgreeInClusterIdAndSubmitAreOneRun() {
        ReadStatistics statistics = Reading.of("""
                JobID|Cluster|User|Submit|Start|ElapsedRaw|NCPUS
                1|alder|ada|1794301100|1794301200|60|4
                1|birch|ada|1794301100|1794301200|60|4
                1|alder|ada|1794301230|1794301200|60|4
                1|alder|ada|1794301100|1794303000|60|4
                1|alder|ada|2026-11-10T09:58:20|2026-11-10T10:00:00|60|4
                """).statistics();
        assertThat(statistics.count(RecordOutcome.COUNTED)).isEqualTo(3);
        assertThat(statistics.count(RecordOutcome.DUPLICATE)).isEqualTo(2);
    }
}
