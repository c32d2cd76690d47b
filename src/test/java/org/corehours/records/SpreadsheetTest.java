package org.corehours.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.testing.Site;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Exports that went through pandas or a spreadsheet. The run crosses the end of November, so its Start shows in the hours. */
class SpreadsheetTest {
    private static final String START = "2026-11-30T15:00:00";
    private static final String CLEAN = """
            JobID,User,Cluster,Start,ElapsedRaw,NCPUS
            1001,ada,alder,2026-11-30T15:00:00,36000,4
            """;

    /** The cluster, the user and the CPU-seconds in November of each run, if no record is rejected. */
    private static Stream<String> usageIn(String export) {
        Reading reading = Reading.in(ZoneOffset.UTC, export.getBytes(UTF_8));
        assertThat(reading.rejections()).isEmpty();
        Period november = Period.monthFrom(LocalDate.of(2026, 11, 1));
        return reading.counted().stream()
                .map(CountedRun::run)
                .map(run -> run.key().cluster() + " " + run.key().netid() + " "
                        + run.partIn(november.startSecond(ZoneOffset.UTC), november.endSecond(ZoneOffset.UTC))
                                .amounts()
                                .cpu());
    }

    static Stream<String> withOneMeaning() {
        return Stream.of(
                CLEAN.replace(START, "2026/11/30 15:00:00"),
                CLEAN.replace(START, "2026/11/30 3:00:00 PM"),
                CLEAN.replace(START, "30.11.2026 15:00:00"),
                CLEAN.replace(START, "30-Nov-2026 15:00:00"),
                CLEAN.replace(START, "30/11/2026 15:00:00"),
                CLEAN.replace(START, "11/30/2026 3:00:00 PM"),
                CLEAN.replace(START, "\"November 30, 2026 3:00:00 pm\""),
                CLEAN.replace("36000", "3.600000E+04"),
                CLEAN.replace(START, "1796050800.0"),
                CLEAN.replace(START, "\"1,796,050,800\""),
                CLEAN.replace(START, "1.796.050.800"),
                CLEAN.replace("36000", "36000.0"),
                CLEAN.replace("36000", "36000.000"),
                CLEAN.replace("36000", "\"36,000\""),
                CLEAN.replace("36000", "\"36,000.00\""),
                CLEAN.replace("36000", "36\u202f000"),
                CLEAN.replace("1001", "\"1,001\""),
                CLEAN.replace("ElapsedRaw", "Elapsed").replace("36000", "0 days 10:00:00"),
                CLEAN.replace("alder", "ALDER"),
                CLEAN + CLEAN.replace("alder", "Alder"),
                CLEAN + "Total,,,,\"36,000\",4\n",
                CLEAN + ",Grand total:,,,36000\n",
                CLEAN.replace(',', ';') + "Summe;;;;36000;4\n",
                "," + CLEAN.replace("\n1001", "\n0,1001") + "Total,1001,ada,alder," + START + ",36000,4\n");
    }

    @ParameterizedTest
    @MethodSource
    void withOneMeaning(String export) {
        assertThat(usageIn(export)).containsExactly("alder ada 129600");
    }

    @Test
    void withDotsTheDayComesFirst() {
        assertThat(usageIn(CLEAN.replace(START, "3.11.2026 9:00:00"))).containsExactly("alder ada 144000");
    }

    @ParameterizedTest
    @CsvSource({"02/11/2026, 25/11/2026", "11/02/2026, 11/25/2026", "2-11-2026, 25-11-2026"})
    void aLaterDateSettlesTheOrder(String ambiguous, String plain) {
        Reading reading = Reading.of(startingOn(ambiguous, plain));
        assertThat(reading.rejections()).isEmpty();
        assertThat(reading.runs())
                .extracting(run -> Instant.ofEpochSecond(run.start()).toString())
                .containsExactly("2026-11-02T09:00:00Z", "2026-11-25T09:00:00Z");
    }

    @Test
    void aFileWithBothOrdersSettlesNothing() {
        Reading reading = Reading.of(startingOn("02/11/2026", "25/11/2026", "11/25/2026", "11/11/2026"));
        assertThat(reading.rejections()).singleElement().asString().contains("jobs:2: ", "the day or the month first");
        assertThat(reading.runs()).hasSize(3);
    }

    private static String startingOn(String... days) {
        return IntStream.range(0, days.length)
                .mapToObj(i -> (i + 1) + ",ada," + days[i] + " 10:00:00,60,1\n")
                .collect(Collectors.joining("", "JobID,User,Start,ElapsedRaw,NCPUS\n", ""));
    }

    static Stream<Arguments> ambiguousOrDamaged() {
        return Stream.of(
                arguments("may have the day or the month first", CLEAN.replace(START, "10/11/2026 15:00:00")),
                arguments("may have the day or the year first", CLEAN.replace(START, "30.11.26 15:00:00")),
                arguments("has lost its seconds", CLEAN.replace(START, "30.11.2026 15:00")),
                arguments(
                        "has lost its seconds",
                        CLEAN.replace("ElapsedRaw", "End,Elapsed").replace("36000", "2026-12-01T01:00:00,10:00")),
                arguments("has lost its seconds", CLEAN.replace(START, "30/11/2026 15:00")),
                arguments("Start is empty", CLEAN.replace(START, "")),
                arguments("has lost its time of day", CLEAN.replace(START, "2026-11-30")),
                arguments("neither epoch seconds nor a time", CLEAN.replace(START, "11.30.2026 15:00:00")),
                arguments("Start \"1.8E+09\" has lost digits", CLEAN.replace(START, "1.8E+09")),
                arguments("JobID \"1.2E+07\" has lost digits", CLEAN.replace("1001", "1.2E+07")),
                arguments("count of days", CLEAN.replace(START, "46356.6250001")),
                arguments("too narrow", CLEAN.replace(START, "########")),
                arguments("decimal mark or a thousands separator", CLEAN.replace("36000", "36.000")),
                arguments(
                        "between semicolons, \"4,000\"", CLEAN.replace(',', ';').replace(";4", ";4,000")),
                arguments("JobID \"1001.0\" has become a decimal number", CLEAN.replace("1001", "1001.0")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void ambiguousOrDamaged(String cause, String export) {
        assertThat(Reading.of(export).rejections()).singleElement().asString().contains("jobs:2: ", cause);
    }

    @Test
    void aUserCalledTotalIsNoRowOfTotals() {
        String export = "User,JobID,Start,ElapsedRaw,NCPUS\ntotal,7," + START + ",60,1\nTotal,,,60,1\n";
        assertThat(usageIn(export)).singleElement().asString().endsWith(" total 60");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{ALDER: {}}|ALDER", "{birch: {aliases: [ALDER]}}|birch", "{birch: {aliases: [alder]}}|birch"})
    void theSettingsMayNameAClusterInCapitals(String clusters, String name, @TempDir Path folder) {
        Site site = new Site(folder);
        site.settings("clusters: " + clusters)
                .write("jobs.psv", CLEAN.replace("alder", "ALDER"))
                .report("sponsors")
                .ok();
        assertThat(site.usage()).extracting("cluster").containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource({"ada, ADA", "ADA, ada"})
    void theOrderOfTwoCopiesDoesNotDecideTheSpelling(String first, String second) {
        assertThat(usageIn(CLEAN.replace("ada", first) + CLEAN.replace("ada", second)))
                .containsExactly("alder ada 129600");
    }

    @Test
    void aNumericNameKeepsItsForm() {
        assertThat(Reading.of(CLEAN.replace("ada", "12345.0")).sizes()).containsExactly("12345 4x36000");
    }
}
