package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import java.io.IOException;
import java.nio.file.Path;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    @RegisterExtension
    private final GreenMailExtension smtp = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private Site site;
    private FakeSlurm slurm;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).jobs(Job.of("ada", "2026-12-01"), Job.of("bob", "2026-12-01"));
        slurm = FakeSlurm.in(site);
    }

    @Test
    void aSoundSiteIsAllOkAndNothingIsSent() {
        try (LdapServer ldap = new LdapServer(config -> {}).person("ada", "manager: grace")) {
            String out = check(slurm.settings()
                            + LdapServer.settings(
                                    ldap.url("ldap"),
                                    "attributes: {sponsor: manager}",
                                    "canary: {netid: ada, sponsor: grace}")
                            + mail(smtp.getSmtp().getPort())
                            + "site: {timezone: UTC}")
                    .ok()
                    .out();
            assertThat(out.lines()).hasSize(9).allMatch(line -> line.startsWith("ok "));
            assertThat(out).contains("2 runs by 2 people", "1 have a sponsor and 2 an address");
        }
        assertThat(smtp.getReceivedMessages()).isEmpty();
        assertThat(site.file("archive")).doesNotExist();
    }

    @Test
    void goesOnAfterEachFailure() {
        slurm.sacctFirst("echo 'sacct: error: Connection refused' >&2");
        int closed = Programs.freePort();
        String out = check(slurm.settings()
                        + LdapServer.settings("ldap://127.0.0.1:" + closed)
                        + mail(closed)
                        + "storage: {prometheus: 'http://127.0.0.1:" + closed + "'}")
                .expect(1)
                .out();
        assertThat(out.lines().filter(line -> line.startsWith("FAIL")))
                .extracting(line -> line.split(" +", -1)[1])
                .containsExactly("sacct", "people", "storage", "mail");
    }

    @Test
    void pointsOutWhatIsNotSetUp() {
        assertThat(check(slurm.settings("clusters: [alder, brich]")).ok().out())
                .contains("site.timezone", "mail.admins", "mail.from", "lists brich", "nobody has a sponsor")
                .doesNotContain("lists alder");
    }

    @Test
    void aQuietClusterIsNoFailure() {
        site.jobs();
        assertThat(check(slurm.settings()).ok().out()).contains("0 runs by 0 people");
    }

    @Test
    void failsWhereTheJobWouldRefuseTheExport() {
        site.jobs(Job.of("ada", "2026-12-01").cpus(-4));
        assertThat(check(slurm.settings()).expect(2).out())
                .containsPattern("FAIL +sacct .*1 of 1 records were rejected");
    }

    @Test
    void aWrongCanaryFails() {
        try (LdapServer ldap = new LdapServer(config -> {}).person("ada", "manager: alan")) {
            String people = LdapServer.settings(
                    ldap.url("ldap"), "attributes: {sponsor: manager}", "canary: {netid: ada, sponsor: grace}");
            assertThat(check(slurm.settings() + people).expect(1).out())
                    .containsPattern("FAIL +people +LDAP gives alan as the sponsor of ada");
        }
    }

    @Test
    void aWrongSettingOrFileExits2() {
        assertThat(check(slurm.settings("slice-day: 3")).expect(2).err()).contains("slice-days");
        site.write("people.csv", "netid,sponsor\nada,a\nada,b\n");
        assertThat(check(slurm.settings() + "people: {file: people.csv}")
                        .expect(2)
                        .out())
                .containsPattern("FAIL +people .*people.csv:3");
    }

    @Test
    void aSacctmgrThatCannotBeAskedIsAWarningAndNotOk() {
        slurm.sacctmgr("exit 1");
        assertThat(check(slurm.settings()).ok().out())
                .containsPattern("warn +sacctmgr +cannot tell whether sacct hides")
                .doesNotContainPattern("ok +sacctmgr");
    }

    @ParameterizedTest
    @ResourceLock(Resources.SYSTEM_PROPERTIES)
    @CsvSource(delimiter = '|', textBlock = """
            ada   | accounts,jobs | None          | 1
            ada   | jobs          |               | 1
            ada   | jobs          | Operator      | 0
            ada   | jobs          | Administrator | 0
            ada   | usage         | None          | 0
            slurm | jobs          | None          | 0
            root  | jobs          | None          | 0
            """)
    void privateDataFailsAnOrdinaryAccount(String user, String hidden, String level, int exit) {
        slurm.sacctmgr("""
                case "$*" in
                'show config') echo 'PrivateData  = none'; echo 'SlurmDBD configuration:'
                               echo 'PrivateData  = %s'; echo 'SlurmUser    = slurm(64030)' ;;
                *'show user %s '*) echo '%s' ;;
                esac""".formatted(hidden, user, level == null ? "" : level));
        String self = System.setProperty("user.name", user);
        try {
            assertThat(check(slurm.settings()).expect(exit).out())
                    .contains(exit == 0 ? "sees everyone's jobs" : "sacctmgr modify user ada set AdminLevel=Operator");
        } finally {
            System.setProperty("user.name", self);
        }
    }

    private static String mail(int port) {
        return "mail: {host: 127.0.0.1, port: %d, from: r@example.edu, domain: example.edu, admins: [a@example.edu]}\n"
                .formatted(port);
    }

    private Outcome check(String settings) {
        return corehours("check", "--basepath", site.settings(settings).folder());
    }

    @Test
    void allIsNoClusterName() {
        assertThat(check(slurm.settings("clusters: all")).ok().out()).doesNotContain("accounting.clusters");
    }

    @Test
    void aLoginThatDidNotTakePlaceIsNotClaimed() throws IOException {
        try (SmtpServer server = new SmtpServer()) {
            String settings =
                    slurm.settings() + mail(server.port()).replace("}\n", ", username: u, password: p, tls: none}\n");
            assertThat(check(settings).ok().out()).contains("accepts the login");
            server.offerNoLogin();
            assertThat(check(settings).ok().out()).contains("offers no login").doesNotContain("accepts the login");
        }
    }

    @Test
    void gpusThatSlurmDoesNotRecordArePointedOut() {
        slurm.script(
                "scontrol",
                "case \"$*\" in '-M alder show config') echo 'AccountingStorageTRES = cpu,mem';; *nodes) echo '   Gres=gpu:8';; esac");
        assertThat(check(slurm.settings()).ok().out())
                .containsPattern("warn +scontrol +alder has GPUs .*AccountingStorageTRES");
    }

    @Test
    void theChargesHaveALineAndAllLinesAreAligned() {
        site.write("allocations.csv", "account,resource,amount,start,end\nphys,cpu-hours,9,2026-01-01,2026-12-31\n")
                .write("funds.csv", "account,fund\nphys,F1\n")
                .write("adjustments.csv", "month,account,reason,amount\n2026-11,phys,outage,-5\n");
        String settings = slurm.settings() + mail(smtp.getSmtp().getPort())
                + "allocations: {file: allocations.csv}\ncharges: {currency: USD, rates: [{cpu-hour: 1}]%s}";
        String out = check(settings.formatted("")).ok().out();
        assertThat(out)
                .contains("ok    allocations  1 in ", "ok    charges      rates in USD: 1; accounts with funds: 0");
        assertThat(out.lines()).allMatch(line -> line.matches("[a-z ]{17}  \\S.*"));
        assertThat(check(settings.formatted(", funds: funds.csv, adjustments: adjustments.csv"))
                        .ok()
                        .out())
                .contains("rates in USD: 1; accounts with funds: 1; adjustments: 1");
    }
}
