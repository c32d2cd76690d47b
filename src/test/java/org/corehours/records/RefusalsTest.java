package org.corehours.records;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.records.Reading.concat;
import static org.corehours.records.Reading.gzip;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Exports that would give wrong or empty reports. */
class RefusalsTest {
    private static final String HEADER = "JobID|User|Start|ElapsedRaw|NCPUS\n";
    private static final String BAD = "999|bob|1794301200|-1|4\n";

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    static Stream<Arguments> unusable() {
        byte[] packed = gzip(utf8(goodRecords(99)));
        byte[] flipped = packed.clone();
        flipped[packed.length - 6] ^= 1;
        return Stream.of(
                arguments("the file is empty", utf8("")),
                arguments("the file is empty", utf8("\ufeff\r\n \n")),
                arguments("the file is empty", gzip(utf8(""))),
                arguments("binary file", utf8("\177ELF\2\1\1\0\0\0\0\n\0\0|\0")),
                arguments("save it as UTF-8", goodRecords(2).getBytes(UTF_16LE)),
                arguments("save it as UTF-8", goodRecords(2).getBytes(UTF_16BE)),
                arguments("save a workbook as CSV", utf8("PK\3\4\24\0\0\0")),
                arguments("cut off", Arrays.copyOf(packed, packed.length - 3)),
                arguments("cut off", concat(packed, Arrays.copyOf(packed, 5))),
                arguments("damaged", flipped),
                arguments(
                        "job completion (jobcomp) log",
                        utf8(
                                "JobId=7 UserId=ada(1001) GroupId=staff(50) Name=a|b JobState=COMPLETED Partition=cpu TimeLimit=60 StartTime=2026-11-10T10:00:00 EndTime=2026-11-10T11:00:00 NodeList=c1 NodeCnt=1 ProcCnt=4\n")),
                arguments("fixed-width", utf8("JobID      User\n------ --------\n1           ada\n")),
                arguments(
                        "fixed-width", utf8("JobID User Start ElapsedRaw NCPUS\n----- ---- ----- ---------- -----\n")),
                arguments("unknown layout", utf8("1|ada|1794301200|60|4\n")),
                arguments("no column for JobID", utf8(goodRecords(1).replace("JobID", "Id"))),
                arguments("no column for User", utf8(goodRecords(1).replace("User", "UID"))),
                arguments("no column for Start", utf8(goodRecords(1).replace("Start", "Submit"))),
                arguments("no column for a duration", utf8(goodRecords(1).replace("ElapsedRaw", "Timelimit"))),
                arguments("no column for a CPU count", utf8(goodRecords(1).replace("NCPUS", "ReqCPUS"))),
                arguments(
                        "no column for a CPU count",
                        utf8(goodRecords(1) + goodRecords(1).replace("NCPUS", "NNodes"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void unusable(String cause, byte[] export) {
        assertThat(Reading.refusalOf(export)).contains(cause, "sacct -a -L -D -P");
    }

    static Stream<Arguments> nothingIsArchived() {
        byte[] packed = gzip(utf8(goodRecords(99)));
        return Stream.of(
                arguments("gzip stream is cut off", Arrays.copyOf(packed, packed.length / 2)),
                arguments(
                        "holds no job that ran",
                        utf8("{\"jobs\": [\n],\n\"meta\": {}, \"errors\": [], \"warnings\": []}\n")),
                arguments("1 of 99 records were rejected", utf8(goodRecords(98) + BAD)),
                arguments("holds no job that ran", utf8(HEADER)),
                arguments("covers 2023-09-09 to 2023-09-10", utf8(HEADER + "1|ada|1694301200|3600|4\n")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void nothingIsArchived(String cause, byte[] export) {
        assertThat(site.write("jobs.psv", export)
                        .report("sponsors", "--archive")
                        .expect(2)
                        .err())
                .contains(cause, "sacct -a -L -D -P");
        assertThat(site.file("archive")).doesNotExist();
    }

    @Test
    void aFewRejectedRecordsAreNamedAndCounted() {
        String err = site.write("jobs.psv", goodRecords(99) + BAD)
                .report("sponsors")
                .ok()
                .err();
        assertThat(site.read("out/rejected.txt")).hasLineCount(1).contains("jobs.psv:101: ElapsedRaw \"-1\"");
        assertThat(err).contains("jobs.psv:101: ElapsedRaw \"-1\"");
        assertThat(site.summary().at("/records/rejected").asInt()).isEqualTo(1);
        assertThat(site.summary().at("/records/counted").asInt()).isEqualTo(99);
    }

    @Test
    void allRejectedRecordsAreInTheFileAndTheFirstFewOnTheScreen() {
        String err = site.write("jobs.psv", HEADER + BAD.repeat(2500))
                .report("sponsors")
                .expect(2)
                .err();
        assertThat(site.read("out/rejected.txt")).hasLineCount(2500);
        assertThat(err.lines().filter(line -> line.contains("jobs.psv:"))).hasSize(5);
        assertThat(err).doesNotContain("no job that ran");
    }

    private static String goodRecords(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(id -> id + "|ada|1794301200|60|4\n")
                .collect(Collectors.joining("", HEADER, ""));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
