package org.corehours.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.Mail;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

class MessageTest extends WithMailingSite {
    private static final Instant USERS_DUE = Instant.parse("2024-11-15T06:00:00Z");

    @Test
    void princetonsCommandLineMailsEachSubscriberOnce() throws Exception {
        var greenMail = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
        greenMail.start();
        try {
            site.set("mail.port", greenMail.getSmtp().getPort());
            site.set("mail.unsubscribed-sponsors", "[S02, u01]").set("mail.unsubscribed-users", "[u03]");
            String basePath = "--basepath=" + site.files().folder();
            Cli cli = Cli.cli().with(Map.of("PATH", "/usr/bin:/bin"));
            for (int run = 0; run < 2; run++) {
                cli.at(DUE)
                        .run("report", "--report-type=sponsors", "--months=3", basePath, "--email")
                        .ok();
                cli.at(USERS_DUE)
                        .run("report", "--report-type=users", basePath, "--email")
                        .ok();
            }

            List<String> received = new ArrayList<>();
            for (MimeMessage message : greenMail.getReceivedMessages()) {
                received.add(message.getAllRecipients()[0] + " " + message.getSubject());
            }
            assertThat(received)
                    .containsExactlyInAnyOrder(
                            "Sponsor 01 <s01@example.edu> Slurm Accounting Report (Sep 1, 2024 - Nov 30, 2024)",
                            "Sponsor 03 <s03@example.edu> Slurm Accounting Report (Sep 1, 2024 - Nov 30, 2024)",
                            "User 01 <u01@example.edu> Slurm Accounting Report (Oct 15, 2024 - Nov 14, 2024)",
                            "User 02 <u02@example.edu> Slurm Accounting Report (Oct 15, 2024 - Nov 14, 2024)");
            assertThat(site.files().csv("archive/cluster_sponsor_user_1Sep2024_30Nov2024.csv"))
                    .extracting(row -> row.get("sponsor") + " " + row.get("cpu-seconds"))
                    .containsExactlyInAnyOrder("s01 31449600", "s02 31449600", "s03 31449600");
        } finally {
            greenMail.stop();
        }
    }

    @Test
    void hasTheHeadersAndPartsOfAutomaticMail() throws Exception {
        site.set("mail.reply-to", "help@example.edu").set("people.names", "{u01: Ada Peña}");

        site.report(USERS_DUE, "users", "--email").ok();

        Mail mail = server.mailTo("u01").get(0);
        assertThat(mail.header("From")).isEqualTo("reports@example.edu");
        assertThat(mail.header("To")).isEqualTo("Ada Peña <u01@example.edu>");
        assertThat(mail.header("Reply-To")).isEqualTo("help@example.edu");
        assertThat(mail.parsed().getSentDate()).isEqualTo(USERS_DUE);
        assertThat(mail.header("Date")).matches("[A-Z][a-z]{2}, \\d+ [A-Z][a-z]{2} 2024 \\d\\d:\\d\\d:\\d\\d \\+0000");
        assertThat(mail.header("Auto-Submitted")).isEqualTo("auto-generated");
        assertThat(mail.header("List-Unsubscribe"))
                .isEqualTo("<mailto:help@example.edu?subject=unsubscribe%20users%20u01>");
        assertThat(server.mail())
                .extracting(each -> each.header("Message-ID"))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("<[^@]+@example\\.edu>"));
        assertThat(mail.structure())
                .containsExactly("multipart/alternative", "text/plain; charset=UTF-8", "text/html; charset=UTF-8");
        assertThat(mail.prose()).contains("Ada Peña", "2,976").doesNotContain("<td");
        assertThat(mail.raw().lines()).allMatch(line -> line.matches("[\\t -~]{0,998}"));
    }

    @Test
    void aSponsorAlsoGetsTheirOwnRowsAsCsv() throws Exception {
        site.email().ok();

        Mail mail = server.mailTo("s02").get(0);
        assertThat(mail.structure())
                .extracting(type -> type.split(";")[0])
                .containsExactly("multipart/mixed", "multipart/alternative", "text/plain", "text/html", "text/csv");
        assertThat(mail.part("text/csv")).contains("alder,s02,u02").doesNotContain("u01");
    }

    @Test
    void theMessageIdOutlastsARun() {
        emailWhileServerIsDown();
        Map<String, String> pending = site.contents("state");
        site.email().ok();
        Disk.delete(site.files().file("archive/receipts"));
        pending.forEach((name, bytes) -> site.files().write("state/" + name, bytes.getBytes(ISO_8859_1)));

        site.email().ok();

        List<Mail> attempts = server.mailTo("s01");
        assertThat(attempts.get(1).header("Message-ID"))
                .isEqualTo(attempts.get(0).header("Message-ID"));
    }

    @Test
    void administratorsGetSamplesAndThenTheDigest() {
        site.groups(4).set("mail.admins", "[staff@example.edu, boss@example.edu]");
        site.set("mail.admin-copies", 1).set("mail.unsubscribed-sponsors", "[s04]");
        server.always(Turn.RECIPIENT, "s03", "550 5.1.1 no such user");

        site.email().expect(4);

        for (String admin : List.of("staff", "boss")) {
            List<Mail> got = server.mailTo(admin);
            assertThat(got)
                    .extracting(mail -> mail.subject().replace(" (Nov 1, 2024 - Nov 30, 2024)", ""))
                    .containsExactly(
                            "[Sample: s01] Slurm Accounting Report",
                            "[Sample: s02] Slurm Accounting Report",
                            "[Sample: s03] Slurm Accounting Report",
                            "Digest of the sponsors mailing");
            assertThat(got.get(0).prose()).isEqualTo(server.mailTo("s01").get(0).prose());
            assertThat(got.get(3).prose()).contains("Reports sent: 2", "Refused: s03: 550", "Unsubscribed: s04");
        }
    }

    @Test
    void theSameSamplesArePickedEachTime() {
        site.groups(40).set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 0.5);
        site.email().ok();
        List<String> first = server.mailTo("staff").stream().map(Mail::subject).toList();
        Disk.delete(site.files().file("state"));
        Disk.delete(site.files().file("archive"));
        server.forgetMail();

        site.email().ok();

        assertThat(first).hasSizeBetween(10, 30);
        assertThat(server.mailTo("staff")).extracting(Mail::subject).isEqualTo(first);
    }

    @Test
    void perMinuteSpacesTheMessages() {
        site.groups(4).set("mail.per-minute", 120);
        var greeted = new AtomicReference<Instant>();
        var last = new AtomicReference<Instant>();
        server.on(Turn.GREETING, none -> stamp(greeted)).on(Turn.DOT, recipient -> stamp(last));

        site.email().ok();

        // Three gaps of half a second, of which the first began before the greeting.
        assertThat(Duration.between(greeted.get(), last.get())).isGreaterThan(Duration.ofSeconds(1));
    }

    private static String stamp(AtomicReference<Instant> time) {
        time.set(Instant.now());
        return null;
    }
}
