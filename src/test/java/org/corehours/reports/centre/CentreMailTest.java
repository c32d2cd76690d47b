package org.corehours.reports.centre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;

import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Mail;
import org.corehours.testing.Outcome;
import org.corehours.testing.SmtpServer;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CentreMailTest extends WithMailingSite {

    @BeforeEach
    void nameDirectors() {
        site.set("mail.directors", "[dean@example.edu, provost@example.edu, Dean@example.edu]");
    }

    private Outcome email(Object... more) {
        return site.report(DUE, "centre", "--email", more);
    }

    @Test
    void eachDirectorGetsThePageOnceAndTheArchiveGetsNoTable() throws MessagingException, IOException {
        site.set("mail.admins", "[admin@example.edu]").set("mail.admin-copies", 1);
        email("--out", site.files().file("out")).ok();
        email().ok();
        assertThat(server.recipients()).containsExactly("dean", "provost");
        Mail mail = server.mailTo("dean").get(0);
        assertThat(mail.subject()).isEqualTo("Research Computing: usage report, November 2024");
        assertThat(mail.prose()).contains("8,640 CPU-hours", "is attached");
        Part page = ((Multipart) mail.parsed().getContent()).getBodyPart(1);
        assertThat(page.getFileName()).isEqualTo("centre.html");
        assertThat(page.getContentType()).startsWith("text/html");
        assertThat(page.getContent()).isEqualTo(site.files().read("out/centre.html"));
        assertThat(site.contents("archive").keySet())
                .filteredOn(name -> !name.startsWith("sponsors/"))
                .containsExactly(
                        "format",
                        "receipts/centre_2024-11-01_2024-11-30_1.txt",
                        "runs/2023-12-01.csv.gz",
                        "runs/index.json");
    }

    @Test
    void itCarriesOnFromTheOutbox() {
        server.always(SmtpServer.Turn.GREETING, "421 4.3.2 down for maintenance");
        email().expect(1);
        server.recover();
        site.jobs(List.of());
        email().ok();
        assertThat(server.recipients()).containsExactlyInAnyOrder("dean", "provost");
    }

    @Test
    void itLeavesTheSponsorsMailAndTheHistoryAlone() {
        site.email("--only", "s01").ok();
        Map<String, String> history = site.contents("archive/history");
        site.groups(5);
        email().ok();
        assertThat(server.recipients()).containsExactly("s01", "dean", "provost");
        assertThat(site.contents("archive/history")).isEqualTo(history);
        site.email().ok();
        assertThat(server.recipients()).containsExactly("s01", "dean", "provost", "s02", "s03");
    }

    @Test
    void itIsNeverLateEarlyOverdueOrSkipped() {
        email("--as-of=2024-06-28").ok();
        email("--as-of=2024-07-01").ok();
        email("--as-of=2024-10-01").ok();
        site.email().ok();
        assertThat(site.run("status", "--check").ok().out())
                .isEqualTo("OK: the next sponsors mailing is due on 2025-01-01\n");
        assertThat(site.run("status").ok().out()).contains("centre").doesNotContain("skipped", "overdue");
    }

    @Test
    void itCanBeRehearsedCorrectedAndSentAgain() {
        email("--redirect-to=me@example.edu").ok();
        assertThat(server.recipients()).containsOnly("me");
        server.always(SmtpServer.Turn.RECIPIENT, "dean", "550 5.1.1 no such user");
        email().expect(4);
        server.recover();
        email("--resend=dean@example.edu").ok();
        assertThat(server.mailTo("dean")).hasSize(1);
        site.groups(4);
        email("--reissue", "--note=A group was missing.").ok();
        email("--reissue", "--note=A group was missing.").ok();
        assertThat(server.mailTo("provost")).hasSize(2);
        assertThat(server.mailTo("provost").get(1).subject()).startsWith("Corrected: ");
        assertThat(server.mailTo("provost").get(1).prose()).contains("A group was missing.", "11,520 CPU-hours");
    }
}
