package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.testing.LdapServer;
import org.corehours.testing.MailingSite;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SendTest extends WithMailingSite {
    @BeforeEach
    void everyoneWhoMustNotBeMailed() {
        site.set("mail.admins", "[staff@example.edu]")
                .set("mail.admin-copies", 1)
                .set("mail.copies", "{s01: [manager]}");
    }

    @Test
    void mailsThoseReportsAndLeavesNothing() {
        site.run("send", "sponsors", "s01,S03", "--months", 12, "--as-of", "2024-12-20")
                .ok();
        assertThat(server.recipients()).containsExactly("s01", "s03");
        assertThat(server.mail().get(0).subject()).isEqualTo("Slurm Accounting Report (Dec 1, 2023 - Nov 30, 2024)");
        assertThat(server.mail().get(0).prose()).doesNotContain("not over");
        assertThat(site.files().file("state")).doesNotExist();
        assertThat(site.files().file("archive")).doesNotExist();
    }

    @Test
    void goesElsewhereAndSaysThatThePeriodIsNotOver() {
        site.set("mail.unsubscribed-users", "[u02]");
        site.run("send", "users", "u02", "--start=2024-12-01", "--end=2024-12-31", "--to", "me@example.edu")
                .ok();
        assertThat(server.recipients()).containsExactly("me");
        assertThat(server.mail().get(0).prose())
                .startsWith("This period is not over: the figures are as of Dec 2, 2024");

        assertThat(site.run("send", "users", "u02").expect(4).err()).contains("u02 <u02@example.edu> has unsubscribed");
        assertThat(server.mail()).hasSize(1);
    }

    @Test
    void aReportWithoutTheHiddenJobsIsRefused() {
        site.program("sacctmgr", "case $* in *config) echo 'PrivateData = jobs' ;; esac");
        site.program("sudo", "shift 2; exec \"$@\"");
        site.set("accounting.sacct", "[./sudo, -u, eve, " + site.files().file("sacct") + "]");
        site.set("accounting.sacctmgr", "[./sudo, -u, eve, " + site.files().file("sacctmgr") + "]");

        assertThat(site.run("send", "sponsors", "s01").expect(3).err()).contains("--force private-data");
        assertThat(server.mail()).isEmpty();

        site.run("send", "sponsors", "s01", "--force", "private-data").ok();
        assertThat(server.recipients()).containsExactly("s01");
    }

    @Test
    void aDirectoryThatGivesWrongSponsorsIsRefused() {
        try (LdapServer ldap = new LdapServer(config -> {}).person("u02", "manager: s01")) {
            site.set(
                    "people.ldap",
                    "{url: '%s', base: '%s', attributes: {sponsor: manager}, canary: {netid: u02, sponsor: s02}}"
                            .formatted(ldap.url("ldap"), LdapServer.BASE));
            assertThat(site.run("send", "sponsors", "s01").expect(3).err()).contains("--force canary");
        }
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void anUnknownNameSendsNothing() {
        assertThat(site.run("send", "sponsors", "s01,nobody").expect(2).err())
                .contains("no sponsors report for nobody");
        site.run("send", "sponsors", ",").expect(2);
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void daysThatAreStillToComeAreNoGap() {
        site.jobs(MailingSite.daily("u01", "della", "11-20", "12-01"));
        assertThat(site.run("send", "users", "u01", "--start=2024-11-20", "--end=2024-12-31")
                        .ok()
                        .err())
                .doesNotContain("has no run");
    }
}
