package org.corehours.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.ARCHIVED;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.allYear;
import static org.corehours.testing.MailingSite.sponsors;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each safeguard refuses just past its limit, and lets a month through that is just within it. */
class SafeguardTest extends WithMailingSite {

    @ParameterizedTest
    @ValueSource(strings = {"--email", "--archive"})
    void aPeriodThatIsNotOverCannotBeForced(String mode) {
        site.set("site.timezone", "America/New_York");
        Instant midnight = Instant.parse("2024-12-01T05:00:00Z");
        List<Object> args = List.of(mode, "--as-of", "2024-12-01", "--force", "too-late,too-soon,gap");

        assertThat(site.report(midnight.minusSeconds(1), "sponsors", args)
                        .expect(3)
                        .err())
                .contains("2024-11-30, is not over", "cannot be forced");
        assertThat(site.files().file("archive")).doesNotExist();

        site.report(midnight, "sponsors", args).ok();
        assertThat(site.files().file(ARCHIVED)).exists();
    }

    @ParameterizedTest
    @CsvSource({"sponsors, 2024-12-07, 2024-12-08", "users, 2024-11-21, 2024-11-22"})
    void tooLate(String type, String lastDay, String dayAfter) {
        site.program("sacct", "touch \"$0.called\"");

        assertRefused("too-late", site.run("report", type, "--email", "--as-of", dayAfter));
        assertThat(site.files().file("sacct.called")).doesNotExist();

        assertMailed(site.report(DUE, type, "--email", "--as-of", lastDay));
    }

    @Test
    void tooSoon() {
        site.report(DUE, "sponsors", "--email", "--months", 3).ok();
        server.forgetMail();

        assertRefused("too-soon", site.report(daysLater(6), "sponsors", "--email", "--force", "too-late"));
        assertMailed(site.report(daysLater(7), "sponsors", "--email", "--force", "too-late"));
    }

    @Test
    void aChosenPeriodIsNeitherLateNorSoon() {
        site.email().ok();
        server.forgetMail();

        assertMailed(site.email("--start", "2024-03-01", "--end", "2024-03-31"));
    }

    @Test
    void canary() throws Exception {
        var config = new InMemoryDirectoryServerConfig("dc=example");
        config.setSchema(null);
        config.setListenerConfigs(
                InMemoryListenerConfig.createLDAPConfig("ldap", InetAddress.getByName("127.0.0.1"), 0, null));
        try (var ldap = new InMemoryDirectoryServer(config)) {
            ldap.add("dn: dc=example", "objectClass: domain");
            ldap.add("dn: uid=u01,dc=example", "objectClass: person", "uid: u01", "manager: s01");
            ldap.startListening();
            String settings = "{url: 'ldap://127.0.0.1:" + ldap.getListenPort()
                    + "', base: dc=example, attributes: {sponsor: manager}, canary: {netid: u01, sponsor: %s}}";

            assertRefused(
                    "canary", site.set("people.ldap", settings.formatted("s02")).email());
            assertMailed(site.set("people.ldap", settings.formatted("s01")).email());
        }
    }

    @Test
    void privateData() {
        String sacctmgr = "case \"$*\" in *config) echo 'PrivateData = jobs,usage';; *) echo %s;; esac";
        // Slurm hides nothing from root, who may be running the tests.
        String user = System.setProperty("user.name", "reporter");
        try {
            site.program("sacctmgr", sacctmgr.formatted("None"));
            assertRefused("private-data", site.run("report", "sponsors", "--email"));

            site.program("sacctmgr", sacctmgr.formatted("Operator"));
            assertMailed(site.run("report", "sponsors", "--email"));
        } finally {
            System.setProperty("user.name", user);
        }
    }

    @Test
    void fewRows() {
        assertRefused("few-rows", site.set("safeguards.min-rows", 4).email());
        assertMailed(site.set("safeguards.min-rows", 3).email());
    }

    @Test
    void gapAtEitherEnd() {
        assertRefused("gap", emailJobsOn("2024-11-04", "2024-11-28"));
        assertRefused("gap", emailJobsOn("2024-11-03", "2024-11-27"));
        assertMailed(emailJobsOn("2024-11-03", "2024-11-28"));
    }

    @Test
    void gapOfAWholeCluster() {
        assertRefused("gap", site.set("accounting.clusters", "[alder, larch]").email());
        assertMailed(site.set("accounting.clusters", "[alder]").email());
    }

    @Test
    void unsponsored() {
        site.files().jobs(allYear("u01"), allYear("u02"), allYear("u03"), allYear("stray"));

        assertRefused("unsponsored", site.email());
        assertMailed(site.set("safeguards.max-unsponsored", 0.25).email());
    }

    @Test
    void forceOverridesOnlyWhatItNames() {
        site.set("safeguards.min-rows", 4).set("accounting.clusters", "[alder, larch]");

        assertRefused("gap", site.email("--force", "few-rows"));
        assertThat(site.email("--force", "everything").expect(2).err()).contains("too-late");
        assertThat(site.email("--force", "few-rows,gap").ok().err()).contains("the safeguard gap was overridden");
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--quiet", "--email --redirect-to me@example.edu"})
    void aDryRunAndARehearsalOnlySayWhatWouldRefuse(String options) {
        site.email("--months", 3).ok();
        site.set("safeguards.min-rows", 4);

        assertThat(site.report(daysLater(6), "sponsors", List.of(options.split(" ")))
                        .ok()
                        .err())
                .contains("too-late would refuse", "too-soon would refuse", "few-rows would refuse");
    }

    @Test
    void aNewSitesRehearsalIsNeverLate() {
        assertThat(site.report(daysLater(20), "sponsors", "--email", "--redirect-to=me@example.edu")
                        .ok()
                        .err())
                .doesNotContain("would refuse");
    }

    private Outcome emailJobsOn(String first, String last) {
        site.jobs(Stream.of("u01", "u02", "u03")
                .flatMap(user -> MailingSite.daily(user, "alder", first.substring(5), last.substring(5)).stream())
                .toList());
        return site.email();
    }

    private void assertRefused(String safeguard, Outcome outcome) {
        assertThat(outcome.expect(3).err()).contains("refused by the safeguard " + safeguard, "--force " + safeguard);
        assertThat(server.mail()).isEmpty();
        assertThat(site.files().file(ARCHIVED)).doesNotExist();
    }

    private void assertMailed(Outcome outcome) {
        assertThat(outcome.ok().err()).doesNotContain("would refuse");
        assertThat(server.mail()).hasSize(3);
    }

    @Test
    void aRefusalBeforeTheFiguresSaysHowToSeeAllObjections() {
        site.jobs(MailingSite.daily("u01", "alder", "11-01", "11-10"));
        assertThat(site.report(daysLater(9), "sponsors", "--email").expect(3).err())
                .contains("safeguard too-late", "A dry run names every safeguard that would refuse");
        assertThat(site.report(daysLater(9), "sponsors").ok().err())
                .contains("too-late would refuse", "gap would refuse");
        assertThat(site.email().expect(3).err()).contains("safeguard gap").doesNotContain("dry run");
    }
}
