package org.corehours.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;

import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.corehours.platform.Disk;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Huge and hostile input, in a process with a heap of 256 MB. */
class OversizeTest {
    private static final int MIB = 1 << 20;
    private static final String HEADER = "JobID|User|Start|ElapsedRaw|NCPUS|AdminComment\n";

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).settings("safeguards: {max-rejected: 0.9}");
    }

    @Test
    void longLinesAreRejectedAndTheRecordsAroundThemCount() {
        Disk.write(site.file("jobs.psv"), out -> {
            out.write((HEADER + record(1, "") + "2|ada|1794301200|3600|4|").getBytes(UTF_8));
            byte[] block = "x".repeat(MIB).getBytes(UTF_8);
            for (int written = 0; written < 100; written++) {
                out.write(block);
            }
            out.write(("\n3" + "|".repeat(4 * MIB - 2) + "x\n" + record(4, "")).getBytes(UTF_8));
        });
        report().ok();
        assertThat(site.read("out/rejected.txt"))
                .hasLineCount(2)
                .contains("jobs.psv:3: the line is over 4 MiB", "jobs.psv:4: 4194303 fields");
        assertThat(site.usage().get(0)).containsEntry("cpu-hours", "8");
    }

    @Test
    void gzipBombsCostNoRunItsHours() {
        String overTheLimit = Job.jobstats("{\"nodes\":{}" + " ".repeat(17 * MIB) + "}");
        String underTheLimit = Job.jobstats("{\"nodes\":{\"" + "n".repeat(15 * MIB) + "\":{}}}");
        StringBuilder export = new StringBuilder(HEADER);
        for (int id = 1; id <= 64; id++) {
            export.append(record(id, id % 2 == 0 ? overTheLimit : underTheLimit));
        }
        site.write("jobs.psv", export.toString());
        assertThat(report().ok().err()).contains("could not be decoded, whose hours still count: 64");
        assertThat(site.usage().get(0)).containsEntry("cpu-hours", "256").containsEntry("CPU-eff", "--");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"tres\": {\"allocated\": [", "\"het\": {\"more\": [", "\"steps\": ["})
    void aJsonListThatIsTooLongIsRefused(String opening) {
        site.write("jobs.psv", "{\"jobs\": [{\"job_id\": 1, " + opening + "{\"type\":\"cpu\"},".repeat(5 * MIB));
        assertThat(report().expect(2).err()).contains("jobs.psv:1: the JSON has a list or an object that is too long");
    }

    @Test
    void aBinaryFileIsRefused() {
        byte[] noise = new byte[20 * MIB];
        new Random(1).nextBytes(noise);
        site.write("jobs.psv", noise);
        assertThat(report().expect(2).err()).contains("this is a binary file");
    }

    private static String record(int id, String comment) {
        return id + "|ada|1794301200|3600|4|" + comment + "\n";
    }

    /** With many cores, since each one that decodes needs room of its own. */
    private Outcome report() {
        return Programs.run(
                Map.of("JDK_JAVA_OPTIONS", "-Xmx256m -XX:ActiveProcessorCount=32"),
                corehoursCommand(),
                site.reportArguments("users", "--start", "2026-11-01", "--end", "2026-11-30"),
                "--out",
                site.file("out"));
    }
}
