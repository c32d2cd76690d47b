package org.corehours.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.records.Reading.concat;
import static org.corehours.records.Reading.gzip;
import static org.junit.jupiter.api.Named.named;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.Saved;
import org.corehours.testing.Site;
import org.corehours.usage.Run;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same two runs, in each form that an export can have. They start on 10 November 2026 at 10:00 in Berlin. */
class FormsTest {
    private static final String HEADER = "JobID|User|Cluster|Account|Partition|Start|ElapsedRaw|NCPUS|AllocTRES\n";
    private static final String ADA = "17_3|ada|alder|phys|gpu|1794301200|3600|4|cpu=4,gres/gpu=2\n";
    private static final String ZOE = "15+1|zoë|alder|chem|cpu|1794301200|90000|1536|cpu=1536\n";
    private static final String CLEAN = HEADER + ADA + ZOE;
    private static final String PRINCETON = """
            17_3|ada|alder|phys|gpu|14400|3600|60|1|4|cpu=4,gres/gpu=2|1794301100|1794301100|1794301200|JS1:None
            15+1|zoë|alder|chem|cpu|138240000|90000|UNLIMITED|12|1536|cpu=1536|1794301100|Unknown|1794301200|
            """;
    private static final String XDMOD = """
            17_3|20|alder|gpu|normal|phys|staff|50|ada|1001|2026-11-10T09:00:00|2026-11-10T09:00:00|2026-11-10T10:00:00|\
            2026-11-10T11:00:00|01:00:00|0:0|CANCELLED by 1002|1|4|4|4000Mc|cpu=4|cpu=4,gres/gpu=2|Partition_Limit|g1|a|b
            15+1|16|alder|cpu|normal|chem|domain users|50|zoë|1002|2026-11-10T09:00:00|Unknown|2026-11-10T10:00:00|\
            2026-11-11T11:00:00|1-01:00:00|0:0|COMPLETED|12|1536|1536|0n|cpu=1536|cpu=1536|2-00:00:00|c[01-11,13]|x
            """;

    static Stream<Named<String>> texts() {
        return Stream.of(
                named("Princeton's layout", PRINCETON),
                named("Princeton's layout from sacct -p", PRINCETON.replace("\n", "|\n")),
                named(
                        "Princeton's layout under a prompt",
                        "[root@login1 ~]# sacct -a -X -P -n -S 2026-11-01\n" + PRINCETON),
                named("Princeton's layout, with | in each comment", PRINCETON.replace("\n", "a|b\n")),
                named("Open XDMoD's layout", XDMOD),
                named("Open XDMoD's layout, with | in each name", XDMOD.replace("|x\n", "|x|y\n")),
                named("Open XDMoD's layout, with a line break in a name", XDMOD.replace("|a|b\n", "|a\nb\n")),
                named("Princeton's cache", """
                        ,jobid,netid,cluster,account,partition,cpu-seconds,elapsedraw,limit-minutes,nodes,cores,alloctres,start
                        0,17_3,ada,alder,phys,gpu,14400.0,3600.0,60.0,1,4.0,"cpu=4,gres/gpu=2",1794301200.0
                        1,15+1,zoë,alder,chem,cpu,138240000.0,90000.0,,12,1536.0,cpu=1536,1794301200.0
                        """),
                named("other columns, in another order and case", """
                        alloctres|Flags|PARTITION|end|account|User|cluster|NewIn2030|start|jobid|USER
                        cpu=4,gres/gpu=2|x|gpu|1794304800|phys|ada|alder|1 2|1794301200|17_3|wrong
                        cpu=1536||cpu|1794391200|chem|zoë|alder||1794301200|15+1|wrong
                        """),
                named("CPUs only as CPUTimeRAW or shortened", """
                        JobID|User|Cluster|Account|Partition|Start|Elapsed|CPUTimeRAW|AllocCPUS|AllocTRES
                        17_3|ada|alder|phys|gpu|2026-11-10T09:00:00Z|01:00:00|14400||gres/gpu:a100=1,gres/gpu:h100=1
                        15+1|zoë|alder|chem|cpu|2026-11-10T04:00:00-0500|1-01:00:00|138240000|1.50K|cpu=1.50K
                        """),
                named("unreadable values that the hours do not need", """
                        JobID|User|Cluster|Account|Partition|Start|ElapsedRaw|NCPUS|AllocTRES|State|NNodes|Timelimit|Submit|End
                        17_3|ada|alder|phys|gpu|1794301200|3600|4|gres/gpu=2,mem=lots|WOBBLY|?|soon|once|later
                        15+1|zoë|alder|chem|cpu|1794301200|90000|1536|cpu=1536,node=x|é|-1|-5|-1|0
                        """),
                named("sacct -p", CLEAN.replace("\n", "|\n")),
                named("CRLF", CLEAN.replace("\n", "\r\n")),
                named("blank lines", "\n\n" + CLEAN.replace("\n", "\n \n")),
                named("a title", "Usage for November 2026 | alder\n=====\n" + CLEAN),
                named("a prompt that names columns", "$ sacct -P -o JobID,User,Start,End,NCPUS | tee jobs\n" + CLEAN),
                named("repeated headers and marks", "\ufeff" + HEADER + ADA + "\ufeff" + HEADER + HEADER + ZOE),
                named("a second header in another layout", HEADER + ADA + (HEADER + ZOE).replace('|', ';')),
                named("each line saved as one cell", CLEAN.replaceAll("(?m)^(.+)$", "\"$1\"")),
                named("a space for the T", CLEAN.replace("1794301200", "2026-11-10 10:00:00")),
                named("an hour without its zero", CLEAN.replace("1794301200", "2026-11-10 9:00:00+00:00")));
    }

    @ParameterizedTest
    @MethodSource
    void texts(String export) {
        assertTheTwoRuns(Reading.of(export));
    }

    static Stream<Named<byte[]>> files() {
        byte[] first = (HEADER + ADA).getBytes(UTF_8);
        byte[] second = (HEADER + ZOE).getBytes(UTF_8);
        return Stream.of(
                named("gzip", gzip(concat(first, second))),
                named("concatenated gzip", concat(gzip(first), gzip(second))),
                named("gzipped UTF-16", gzip(("\ufeff" + CLEAN).getBytes(UTF_16LE))),
                named("UTF-8 after a stray byte", concat(new byte[] {(byte) 0xe9, '\n'}, CLEAN.getBytes(UTF_8))),
                named(
                        "UTF-8 after 5 MB of ASCII",
                        (HEADER + ADA + (" ".repeat(999) + "\n").repeat(5000) + ZOE).getBytes(UTF_8)),
                named(
                        "stray bytes",
                        PRINCETON
                                .replace("JS1:None", "\u00ff\0\u00c3")
                                .replace("ë", "\u00c3\u00ab")
                                .getBytes(ISO_8859_1)));
    }

    @ParameterizedTest
    @MethodSource
    void files(byte[] export) {
        assertTheTwoRuns(Reading.of(export));
    }

    @ParameterizedTest
    @ValueSource(strings = {"^|^", "||", "|#", "\t", ";", ",", " ", " | ", "\u001f", "☃", "SEP", "::", "_X_", "@@@"})
    void theDelimiterIsTakenFromTheHeader(String delimiter) {
        assertTheTwoRuns(Reading.of(CLEAN.replace("|", delimiter)));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WINDOWS_1252")
    void savedFromASpreadsheet(Saved way) {
        assertTheTwoRuns(Reading.of(way.bytes(Saved.table(CLEAN))));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"UPPER_CASE_HEADINGS", "EMPTY_COLUMNS", "WINDOWS_1252"})
    void savedFromASpreadsheetWithoutAHeader(Saved way) {
        assertTheTwoRuns(Reading.of(way.bytes(Saved.table(PRINCETON))));
    }

    @Test
    void windows1252KeepsTheHoursAndLosesAccents() {
        String export = CLEAN.replace("|90000|1536|", "|90\u00a0000|1\u2019536|");
        Reading reading = Reading.of(Saved.WINDOWS_1252.bytes(Saved.table(export)));
        assertThat(reading.sizes()).containsExactly("ada 4x3600", "zo\ufffd 1536x90000");
    }

    @Test
    void openXdmodsOlderColumnsHaveReqGresAndNoQos() {
        String older = XDMOD.replace("|normal|", "|")
                .replace("|4000Mc|", "|4000Mc|gpu:2|")
                .replace("|0n|", "|0n||");
        assertTheTwoRuns(Reading.of(older));
    }

    @Test
    void optionsSayWhatAPipedExportDoesNot(@TempDir Path folder) {
        Site site = new Site(folder);
        Cli.cli()
                .reading("7☃☃2026-11-30T18:00:00☃02:00:00☃3\n")
                .run(
                        List.of("report", "sponsors", "--basepath", folder, "--out", site.file("out"), "--input", "-"),
                        List.of("--columns", "JobIDRaw,User%20,Start,Elapsed,AllocCPUS", "--delimiter", "☃"),
                        List.of("--cluster", "birch", "--timezone", "America/New_York"),
                        List.of(
                                "--config",
                                site.settings("site: {timezone: UTC}").file("site.yml")))
                .ok();
        assertThat(site.usage().get(0))
                .containsEntry("cluster-partition", "birch__all")
                .containsEntry("netid", "(unknown)")
                .containsEntry("cpu-hours", "3");
    }

    private static void assertTheTwoRuns(Reading reading) {
        assertThat(reading.rejections()).isEmpty();
        assertThat(reading.runs())
                .extracting(FormsTest::facts)
                .containsExactly(
                        "17_3 alder gpu ada phys 1794301200-1794304800 3600 4 2",
                        "15+1 alder cpu zoë chem 1794301200-1794391200 90000 1536 0");
        assertThat(reading.statistics().read()).isEqualTo(2);
    }

    private static String facts(Run run) {
        var key = run.key();
        return String.join(
                " ",
                Cli.words(
                        List.of(run.id(), key.cluster(), key.partition(), key.netid(), key.account()),
                        List.of(run.start() + "-" + run.finish(), run.elapsed(), run.cpus(), run.gpus())));
    }
}
