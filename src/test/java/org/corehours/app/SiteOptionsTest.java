package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts the commands as processes, because the rule is about the site.yml in the current directory. */
class SiteOptionsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeSettings() throws IOException {
        Files.writeString(folder.resolve("site.yml"), """
                sbatch: {command: from-the-file.py}
                site: {timezone: Pacific/Honolulu}
                """);
        Files.writeString(folder.resolve("jobs.psv"), """
                JobID|User|Cluster|Account|Partition|State|ElapsedRaw|AllocTRES|Start|End
                7|ada|alpha|chem|cpu|COMPLETED|3600|cpu=1,node=1|2026-11-03T10:00:00|2026-11-03T11:00:00
                """);
    }

    @Test
    void theOwnersSettingsAreRead() {
        assertSettingsAreRead();
    }

    @Test
    void aStrangersSettingsAreLeftAlone() throws IOException {
        giveToAStranger();
        Outcome template = run("template", "single-node").ok();
        Outcome job = run("jobs", "7", "--input=jobs.psv").ok();
        assertThat(template.out()).contains("train.py").doesNotContain("from-the-file.py");
        assertThat(job.out()).contains("Job 7 on alpha").doesNotContain("HST");
        assertThat(template.err())
                .contains("going on without settings: ./site.yml belongs to ", "add --basepath .")
                .isEqualTo(job.err());
        assertThat(run("jobs", "--csv", "--input=jobs.psv").expect(2).err())
                .contains("sponsors come from the settings");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--basepath=.", "--config=site.yml"})
    void anOptionAsksForAStrangersSettings(String option) throws IOException {
        giveToAStranger();
        assertSettingsAreRead(option);
    }

    private void assertSettingsAreRead(String... options) {
        Outcome template = run("template", "single-node", options).ok();
        assertThat(template.out()).contains("from-the-file.py");
        assertThat(template.err()).doesNotContain("without settings");
        assertThat(run("jobs", "7", "--input=jobs.psv", options).ok().out()).contains("10:00:00 HST");
    }

    private void giveToAStranger() throws IOException {
        assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "Only root can give a file away.");
        Files.setAttribute(folder.resolve("site.yml"), "unix:uid", 54_321);
    }

    private Outcome run(Object... args) {
        return Programs.run("env", "-C", folder, corehoursCommand(), args);
    }
}
