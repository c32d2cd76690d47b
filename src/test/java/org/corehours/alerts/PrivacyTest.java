package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Publishing under Slurm's PrivateData. corehours runs as the user eve, and an alert is due for marie. */
class PrivacyTest {
    private static final String DOWN = "echo 'no connection' >&2; exit 1";
    private static final int FILES = 5;

    private final SmtpServer server = new SmtpServer();
    private PublishingSite site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new PublishingSite(folder, server.port());
        site.allocations("chem,cpu-hours,300,2026-10-01,2027-06-30,,,marie\n");
        site.settings("people: {accounts: {chem: marie}}");
        slurm("24.11.5", "none", "none", "Operator");
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            24.11.5 | none  | accounts,jobs | Slurm has PrivateData=accounts,jobs
            24.11.5 | none  | usage         | Slurm has PrivateData=usage
            24.11.5 | usage | none          | Slurm has PrivateData=usage
            26.05.5 | none  | none          | which this version of Slurm does not show
            """)
    void nothingIsPublishedAndTheAlertsGoOut(String version, String inSlurm, String inDatabase, String reason) {
        slurm(version, inSlurm, inDatabase, "Operator");

        assertThat(watch().ok().err()).contains("nothing is published", reason, "publish.ignore-private-data");

        assertThat(published()).isEmpty();
        assertThat(server.recipients()).containsExactly("marie");
        assertThat(site.files().file("archive/watch/last-run")).exists();
        assertThat(Cli.corehours("check", "--basepath", site.files().folder()).out())
                .containsPattern("warn +publish +nothing is published.*" + reason);
    }

    @Test
    void onlyItsOwnFilesAreTakenBackAndOnlyByARealWatch() {
        watch().ok();
        site.published().write("other.prom", "");
        slurm("24.11.5", "none", "usage", "Operator");

        site.watch(Cli.NOW).ok();
        assertThat(published()).hasSize(FILES + 1);
        watch().ok();
        assertThat(published()).containsExactly("other.prom");
    }

    @Test
    void theFilesAreTakenBackEvenIfTheSafeguardRefusesTheAlerts() {
        watch().ok();
        slurm("24.11.5", "none", "jobs", "None");

        assertThat(watch().expect(3).err()).contains("nothing is published", "refused by the safeguard private-data");
        assertThat(published()).isEmpty();
    }

    @Test
    void theSiteCanPublishAnyway() {
        slurm("24.11.5", "none", "jobs,usage", "Operator");
        site.files()
                .settings(site.files().read("site.yml").replace("publish: {", "publish: {ignore-private-data: true, "));

        assertThat(watch().ok().err()).doesNotContain("PrivateData");
        assertThat(published()).hasSize(FILES);
    }

    @Test
    void otherKindsOfPrivateDataDoNotMatter() {
        slurm("24.11.5", "nodes,reservations", "events", "None");
        watch().ok();
        assertThat(published()).hasSize(FILES);
    }

    @Test
    void whereTheSettingIsNotShownAnOrdinaryUserWhoSeesOtherJobsProvesThatItIsOff() {
        slurm("26.05.5", "none", "none", "None");
        site.slurm().sacctFirst("case $* in *'-S now'*) echo 'ada|chem'; echo 'bob|phys'; exit ;; esac");
        watch().ok();
        assertThat(published()).hasSize(FILES);
    }

    @Test
    void anotherClustersSettingHoldsUntilThatClusterSaysOtherwise() {
        site.slurm().script("scontrol", "case $* in *birch*) echo 'PrivateData = usage' ;; esac");
        assertThat(watch().ok().err()).contains("the cluster birch has PrivateData=usage");
        site.slurm().script("scontrol", DOWN);
        watch().ok();
        assertThat(published()).isEmpty();

        site.slurm().script("scontrol", "case $* in *alder*) " + DOWN + " ;; esac");
        watch().ok();
        assertThat(published()).hasSize(FILES);
    }

    @Test
    void aFailingSacctmgrAllowsNothing() {
        site.slurm().sacctmgr(DOWN);

        assertThat(watch().expect(1).err()).contains("PrivateData is not known", "no connection");

        assertThat(published()).isEmpty();
        assertThat(server.recipients()).containsExactly("marie");
    }

    @Test
    void aSiteWithExportsNeedsNoSlurmUnlessSlurmHasObjected() {
        Object[] input = {"--input", site.files().file("jobs.psv")};
        site.slurm().sacctmgr(DOWN);
        watch(input).ok();
        assertThat(published()).hasSize(FILES);

        slurm("24.11.5", "none", "usage", "Operator");
        watch(input).ok();
        site.slurm().sacctmgr(DOWN);
        watch(input).ok();
        assertThat(published()).isEmpty();
    }

    private void slurm(String version, String inSlurm, String inDatabase, String level) {
        site.slurm().sacctmgr("""
                case $* in
                *config) printf '%%s\\n' 'PrivateData = %s' 'SLURM_VERSION = %s' 'SlurmDBD configuration:' 'PrivateData = %s' ;;
                *'show cluster'*) echo alder; echo birch ;;
                *'show assoc'*) echo 'Cluster|Account|User|ParentName' ;;
                *AdminLevel) echo %s ;;
                esac""".formatted(inSlurm, version, inDatabase, level));
        // Behind this stand-in for sudo, the user's name does not depend on who runs the test.
        ScriptFile.write(site.files().file("sudo"), "#!/bin/sh\nshift 2\nexec \"$@\"\n");
        site.files().settings(site.files().read("site.yml").replace("[sh, ", "[./sudo, -u, eve, sh, "));
    }

    private Outcome watch(Object... more) {
        return site.watch(Cli.NOW, "--email", more);
    }

    private List<String> published() {
        return Disk.list(site.published().folder()).stream()
                .map(file -> file.getFileName().toString())
                .toList();
    }
}
