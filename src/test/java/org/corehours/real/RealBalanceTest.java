package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Language;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One job uses most of a limit on the parent of its account. */
@Tag("real")
@Tag("slurm")
class RealBalanceTest {
    private static final int LIMIT_MINUTES = 600;

    private final SlurmLab lab = SlurmLab.shared();
    private final SmtpServer server = new SmtpServer();
    private Site site;

    @BeforeEach
    void setLimit(@TempDir Path folder) {
        sacctmgr("add account school cluster=alpha GrpTRESMins=cpu=" + LIMIT_MINUTES)
                .ok();
        sacctmgr("add account lasers cluster=alpha parent=school").ok();
        sacctmgr("add user labpi2 cluster=alpha account=lasers").ok();
        lab.run("chmod", "755", folder).ok();
        site = new Site(folder).settings("""
                site: {timezone: UTC}
                accounting: {sacct: %s, sacctmgr: %s, sshare: %s, scontrol: %s, sreport: %s}
                people: {accounts: {school: dean}}
                mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                allocations: {slurm: true}
                alerts: {levels: [0.05]}
                publish: {folder: published, ignore-private-data: %s}
                """.formatted(
                        lab.program("sacct"),
                        lab.program("sacctmgr"),
                        lab.program("sshare"),
                        lab.program("scontrol"),
                        lab.program("sreport"),
                        server.port(),
                        slurmHidesItsPrivateData()));
    }

    private boolean slurmHidesItsPrivateData() {
        String version = lab.run("sacct", "--version").ok().out();
        return Integer.parseInt(version.replaceAll("(?s)^\\D*(\\d+)\\..*", "$1")) >= 26;
    }

    @Test
    void anOrdinaryUserGetsSsharesFiguresAndCrossingALevelCausesOneMail() {
        SlurmLab.await(
                "the controller to know the user",
                () -> lab.run("sshare", "-aP").out().contains("lasers|labpi2"));
        watch();
        assertThat(server.mail()).isEmpty();
        assertThat(usedMinutes("--from", site.file("published"))).isZero();

        lab.runAs(
                        "labpi2",
                        "sbatch",
                        "--wait",
                        "-A",
                        "lasers",
                        "-p",
                        "cpu",
                        "-c",
                        300,
                        "--mem=1G",
                        "-t",
                        1,
                        "-o",
                        "/dev/null",
                        "--wrap",
                        "sleep 8")
                .ok();
        SlurmLab.await("the counter to pass the level", () -> counter() >= LIMIT_MINUTES / 20);
        SlurmLab.await(
                "the job's record",
                () -> lab.run("sacct", "-nX", "-a", "-A", "lasers", "-o", "State")
                        .out()
                        .contains("COMPLETED"));
        watch();
        watch();

        assertThat(server.recipients()).containsExactly("dean");
        assertThat(server.mail().get(0).prose()).contains("school on alpha", "labpi2");
        assertThat(usedMinutes()).isEqualTo(counter());
        assertThat(usedMinutes("--from", site.file("published"))).isEqualTo(counter());
        assertThat(balance("labpi2").out())
                .contains("school on alpha: " + Language.NUMBERS.plain((LIMIT_MINUTES - counter()) / 60.0)
                        + " CPU-hours left");
        assertThat(balance("labann").out()).doesNotContain("school");
    }

    private Outcome sacctmgr(String words) {
        return lab.run("sacctmgr", "-i", words.split(" "));
    }

    private void watch() {
        lab.run(Programs.corehoursCommand(), "watch", "--email", "--basepath", site.folder())
                .ok();
    }

    private Outcome balance(String user, Object... more) {
        return lab.runAs(user, Programs.corehoursCommand(), "balance", more).ok();
    }

    private long usedMinutes(Object... more) {
        JsonNode allocations = JsonMapper.shared()
                .readTree(balance("labpi2", "--json", more).out())
                .path("allocations");
        assertThat(allocations.findValuesAsString("name")).containsExactly("school on alpha");
        assertThat(allocations.path(0).path("granted-hours").asDouble() * 60).isEqualTo(LIMIT_MINUTES);
        return Math.round(allocations.path(0).path("used-hours").asDouble() * 60);
    }

    private long counter() {
        String shares = lab.runAs("labpi2", "sshare", "-nP", "-A", "school", "-o", "GrpTRESRaw")
                .ok()
                .out();
        return Long.parseLong(StringUtils.substringBetween(shares, "cpu=", ","));
    }

    /** Other tests count the lab's jobs and accounts. */
    @AfterEach
    void leaveNoTrace() throws IOException {
        server.close();
        sacctmgr("delete user labpi2");
        sacctmgr("delete account lasers,school");
        lab.sql("DELETE FROM alpha_job_table WHERE account = 'lasers'");
    }
}
