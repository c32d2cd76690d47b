package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.allYear;

import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.testing.Mail;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopiesTest extends WithMailingSite {
    @Test
    void eachCopyIsAMessageOfItsOwn() {
        site.set(
                "mail.copies",
                "{S01: [manager, office@example.edu, Office@example.edu, s01], s02: office@example.edu}");
        server.once(Turn.RECIPIENT, "manager", "550 5.1.1 no such user");
        assertThat(site.email().expect(4).err()).contains("refused: the copy of s01's report to manager@example.edu");
        site.email("--resend", "manager@example.edu").ok();

        assertThat(server.recipients()).containsExactly("s01", "office", "s02", "office", "s03", "manager");
        Mail copy = server.mailTo("manager").get(0);
        assertThat(copy.prose()).isEqualTo(server.mailTo("s01").get(0).prose());
        assertThat(copy.header("List-Unsubscribe"))
                .contains("manager%40example.edu")
                .doesNotContain("s01");
        assertThat(server.mail()).extracting(mail -> mail.header("Message-ID")).doesNotHaveDuplicates();
    }

    @Test
    void everyoneUnsubscribesForThemselvesByNetidOrAddress() {
        site.set("mail.copies", "{s01: [manager], s03: [office@example.edu, clerk]}");
        site.set("mail.unsubscribed-sponsors", "[s01, S02@Example.edu, office@example.edu, clerk]");
        assertThat(site.email().ok().err()).doesNotContain("matches nobody");
        assertThat(server.recipients()).containsExactly("manager", "s03");
    }

    @Test
    void anEntryThatMatchesNobodyIsNamed() {
        site.set("mail.admins", "[staff@example.edu]")
                .set("mail.unsubscribed-sponsors", "[s03, s033, typo@example.edu]");
        site.jobs(List.of(allYear("u01"))).email().ok();
        for (String text :
                List.of(server.mailTo("staff").get(0).prose(), site.run("check").out())) {
            assertThat(text)
                    .contains("lists s033, which matches nobody", "lists typo@example.edu")
                    .doesNotContain("lists s03,");
        }
    }

    @Test
    void aCopyThatWasLostWithTheStateIsSentWithoutItsReport() {
        site.set("mail.copies", "{s01: [manager]}");
        server.on(Turn.SENDER, none -> server.mail().isEmpty() ? null : "550 5.7.1 suspended");
        site.email().expect(1);
        server.recover();
        Disk.delete(site.files().file("state"));
        site.email("--force", "state").ok();
        assertThat(server.recipients()).containsExactly("s01", "manager", "s02", "s03");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"mail.copies|{s02: [clerk]}", "mail.unsubscribed-sponsors|[manager]"})
    void aCopyThatWaitsHeedsWhatHasChangedSince(String key, String value) {
        site.set("mail.copies", "{s02: [manager, clerk]}");
        site.email("--only", "s01").ok();
        site.set(key, value).email().ok();
        assertThat(server.recipients()).containsExactly("s01", "s02", "clerk", "s03");
    }

    @Test
    void aNetidUnsubscribesFromCopiesToItsAddress() {
        site.set("mail.copies", "{s01: [S02@example.edu]}").set("mail.unsubscribed-sponsors", "[s02]");
        site.email().ok();
        assertThat(server.recipients()).containsExactly("s01", "s03");
    }

    @Test
    void theDigestNamesARefusedCopyAndOnlyThatOneIsResent() {
        site.set("mail.admins", "[staff@example.edu]")
                .set("mail.admin-copies", 0)
                .set("mail.copies", "{s01: [office], s02: [office], s0333: [office]}");
        server.once(Turn.RECIPIENT, "office", "550 5.1.1 no such user");
        assertThat(site.email().expect(4).err()).contains("for a copy or a digest, its address");
        site.email("--resend", "office@example.edu").ok();
        assertThat(server.mailTo("staff").get(0).prose())
                .contains("Refused: office@example.edu: the copy of s01's report", "mail.copies has an entry for s0333")
                .doesNotContain("entry for s01");
        assertThat(server.mailTo("office")).hasSize(2);
    }

    @Test
    void whoeverHadACopyHearsThatTheHoursAreGone() {
        site.set("mail.copies", "{s03: [manager]}").set("mail.unsubscribed-sponsors", "[s03]");
        site.email().ok();
        site.jobs(List.of(allYear("u01"), allYear("u02")))
                .email("--reissue", "--force", "history")
                .ok();
        assertThat(server.mailTo("manager")).hasSize(2);
        assertThat(server.mailTo("manager").get(1).prose()).contains("has no jobs in it");
    }

    @Test
    void aCopyThatMissedTheCorrectionDoesNotMakeItsSponsorHearTwice() {
        site.set("mail.copies", "{s03: [manager]}").email().ok();
        site.set("mail.copies", "{}")
                .jobs(List.of(allYear("u01"), allYear("u02")))
                .email("--reissue", "--force", "history")
                .ok();
        site.jobs(List.of(allYear("u01").cpus(8), allYear("u02")))
                .email("--reissue")
                .ok();
        assertThat(server.mailTo("s03")).hasSize(2);
        assertThat(server.mailTo("manager")).hasSize(1);
    }
}
