package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.ARCHIVED;
import static org.corehours.testing.MailingSite.allYear;
import static org.corehours.testing.MailingSite.sponsors;

import java.util.List;
import java.util.Map;
import org.corehours.platform.Disk;
import org.corehours.testing.Mail;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryOptionsTest extends WithMailingSite {
    private static final List<String> NOVEMBER = List.of("--start", "2024-11-01", "--end", "2024-11-30");

    @Test
    void aFinishedMailingReadsNoJobs() {
        site.email().ok();
        Disk.delete(site.files().file("jobs.psv"));

        assertThat(site.report(daysLater(20), "sponsors", "--email", "--force", "too-late,too-soon")
                        .ok()
                        .err())
                .contains("is done: 3 sent");
        assertThat(site.email("--quiet").ok().err()).isEmpty();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void aPendingMailingKeepsItsFiguresAndHeedsNewUnsubscriptions() {
        emailWhileServerIsDown();
        Disk.delete(site.files().file("jobs.psv"));
        site.set("mail.unsubscribed-sponsors", "[s02]").set("mail.from", "new@example.edu");

        site.report(daysLater(20), "sponsors", "--email").ok();

        assertThat(site.counts()).isEqualTo(Map.of("sent", 2, "skipped", 1));
        assertThat(server.mailTo("s01").get(0).prose()).contains("2,880");
        assertThat(server.mailTo("s01").get(0).header("From")).isEqualTo("new@example.edu");
    }

    @Test
    void lastMonthsPendingMailingGoesFirst() {
        emailWhileServerIsDown();

        site.report(daysLater(30), "sponsors", "--email").ok();

        assertThat(server.mailTo("s01"))
                .extracting(Mail::subject)
                .containsExactly(
                        "Slurm Accounting Report (Nov 1, 2024 - Nov 30, 2024)",
                        "Slurm Accounting Report (Dec 1, 2024 - Dec 31, 2024)");
    }

    @Test
    void onlyHoldsTheOthersAndTheDigest() {
        site.set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 0);

        site.email("--only", "S02").ok();
        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "held", 2));
        assertThat(site.email("--only", "nobody").expect(2).err()).contains("no report for nobody");
        site.email("--only", "s02,s03").ok();
        site.email("--resend", "s02").ok();
        assertThat(server.recipients()).containsExactly("s02", "s03", "s02");

        site.email().ok();
        assertThat(server.recipients()).containsExactly("s02", "s03", "s02", "s01", "staff");
    }

    @Test
    void aRehearsalGoesToOneAddressAndLeavesNoTrace() {
        site.set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 1);

        site.email("--redirect-to", "me@example.edu").ok();

        assertThat(server.recipients()).containsExactly("me", "me", "me", "me");
        assertThat(server.mail().get(0).subject()).startsWith("[Rehearsal: s01@example.edu] Slurm");
        assertThat(site.files().file("archive")).doesNotExist();
        assertThat(site.files().file("state")).doesNotExist();

        site.email().ok();
        assertThat(site.counts()).isEqualTo(Map.of("sent", 3));
        assertThat(server.mail()).extracting(mail -> mail.header("Message-ID")).doesNotHaveDuplicates();
    }

    @Test
    void resendRepeatsAReportAsItWasUnderANewId() {
        site.email().ok();
        site.files().jobs(allYear("u01").cpus(64));

        site.email("--resend", "s01").ok();

        assertThat(server.recipients()).containsExactly("s01", "s02", "s03", "s01");
        List<Mail> both = server.mailTo("s01");
        assertThat(both.get(1).prose()).isEqualTo(both.get(0).prose());
        assertThat(both.get(1).header("Message-ID")).isNotEqualTo(both.get(0).header("Message-ID"));
        assertThat(site.email("--resend", "s01,nobody").expect(2).err()).contains("no report for nobody");
        assertThat(server.mail()).hasSize(4);
    }

    @Test
    void resendLooksARefusedAddressUpAgain() {
        site.groups(1).files().write("people.csv", "netid,sponsor\nu01,s01\n");
        assertThat(site.email().expect(4).err()).contains("refused: s01: no usable address");
        site.files().write("people.csv", "netid,email,sponsor\nu01,,s01\ns01,grace@example.edu,\n");

        site.email("--resend", "s01").ok();

        assertThat(server.recipients()).containsExactly("grace");
        assertThat(site.listed("refused")).isEmpty();
    }

    @Test
    void anInterruptedResendCarriesOn() {
        site.email().ok();
        server.forgetMail();
        server.on(Turn.SENDER, none -> server.mail().isEmpty() ? null : "550 5.7.1 suspended");
        site.email("--resend", "s01,s02").expect(1);
        server.recover();

        site.email("--resend", "s01,s02").ok();

        assertThat(server.recipients()).containsExactly("s01", "s02");
    }

    @Test
    void bodiesGoAfterKeepDaysUnlessTheyAreStillToBeSent() {
        site.set("mail.keep-days", 10).email("--only", "s01").ok();
        site.report(daysLater(9), "sponsors", "--email", "--resend", "s01").ok();
        site.report(daysLater(11), "sponsors", "--email").ok();

        assertThat(site.report(daysLater(12), "sponsors", "--email", "--resend", "s01")
                        .expect(2)
                        .err())
                .contains("mail.keep-days");
        site.report(daysLater(12), "sponsors", "--email", NOVEMBER).ok();
        assertThat(server.recipients()).containsExactly("s01", "s01", "s02", "s03");
    }

    @Test
    void reissueMailsACorrectionOnceAndKeepsTheOldTable() {
        site.email("--only", "s01").ok();
        String faulty = site.files().read(ARCHIVED);
        site.files().jobs(allYear("u01").cpus(8), allYear("u02"));
        server.forgetMail();

        site.report(daysLater(20), "sponsors", "--email", "--reissue", "--force", "history")
                .ok();
        assertThat(site.report(daysLater(20), "sponsors", "--email", "--reissue")
                        .ok()
                        .err())
                .contains("not sent again");
        site.report(daysLater(21), "sponsors", "--email").ok();

        assertThat(server.recipients()).containsExactly("s01", "s02");
        assertThat(server.mail().get(0).subject()).startsWith("Corrected: ");
        assertThat(server.mail().get(0).prose()).contains("5,760");
        assertThat(site.files().read(ARCHIVED + ".1")).isEqualTo(faulty);
        assertThat(site.run("status").out())
                .contains("revision 1  cancelled: 1 sent, 2 cancelled", "revision 2  done: 2 sent");
    }

    @Test
    void anInterruptedReissueCarriesOn() {
        site.email().ok();
        server.forgetMail();
        server.on(Turn.SENDER, none -> server.mail().isEmpty() ? null : "550 5.7.1 suspended");
        site.email("--reissue").expect(1);
        server.recover();

        site.report(daysLater(2), "sponsors", "--email", "--reissue").ok();

        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--reissue", "--resend=s01"})
    void repeatingNeedsAMailing(String option) {
        assertThat(site.email(option).expect(2).err()).contains("there is no sponsors mailing for Nov 1, 2024");
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void archiveSendsNothingAndDoesNotCountAsMailed() {
        site.report(daysLater(20), "sponsors", "--archive").ok();

        assertThat(server.connections()).isZero();
        assertThat(site.files().csv(ARCHIVED)).hasSize(3);
        site.email().ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void cancelStopsAMailingForGood() {
        assertThat(site.run("cancel", "sponsors").ok().out()).contains("No sponsors mailing is unfinished");
        emailWhileServerIsDown();
        assertThat(site.run("cancel", "users").ok().out()).contains("No users mailing is unfinished");

        assertThat(site.run("cancel", "sponsors").ok().out()).contains("Cancelled", "0 sent, 3 cancelled");

        assertThat(site.email().ok().err()).contains("is cancelled");
        site.email("--resend", "s01").expect(2);
        assertThat(server.mail()).isEmpty();
        site.email("--reissue").ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void statusListsWhoNeedsAttention() {
        assertThat(site.run("status").ok().out()).startsWith("No mailings yet");
        server.always(Turn.RECIPIENT, "s02", "550 5.1.1 no such user");
        site.email().expect(4);
        Map<String, String> before = site.contents("state");

        assertThat(site.run("status").ok().out()).isEqualTo("""
                sponsors  2024-11-01 to 2024-11-30  revision 1  done: 2 sent, 1 refused
                    refused: s02 <s02@example.edu>: 550 5.1.1 no such user
                """);
        assertThat(site.status().toString()).isEqualToIgnoringWhitespace("""
                {"running": false, "mailings": [{
                  "type": "sponsors", "start": "2024-11-01", "end": "2024-11-30", "revision": 1, "state": "done",
                  "counts": {"pending": 0, "sending": 0, "sent": 2, "uncertain": 0, "refused": 1, "held": 0,
                    "skipped": 0, "cancelled": 0},
                  "attention": [{"address": "s02@example.edu", "kind": "report", "netid": "s02",
                    "reason": "550 5.1.1 no such user", "state": "refused"}], "sent": "2024-12-02T12:00:00Z"}],
                "next-due": {"sponsors": "2025-01-01"}, "skipped": []}""");
        assertThat(site.contents("state")).isEqualTo(before);
    }
}
