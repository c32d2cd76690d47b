package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.corehours.testing.Mail;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

class HeldMailTest extends WithMailingSite {
    private static final List<String> MARCH = List.of("--start", "2024-03-01", "--end", "2024-03-31");

    @Test
    void onlyARunForTheSamePeriodReleasesIt() {
        assertThat(site.email(MARCH, "--only", "s02", "--quiet").ok().err())
                .contains(
                        "2 reports are held", "corehours report sponsors --start 2024-03-01 --end 2024-03-31 --email");
        site.email().ok();
        assertThat(server.mail())
                .filteredOn(mail -> mail.subject().contains("Mar"))
                .extracting(Mail::netid)
                .containsExactly("s02");

        site.email(MARCH).ok();
        assertThat(server.mail())
                .filteredOn(mail -> mail.subject().contains("Mar"))
                .hasSize(3);
    }

    @Test
    void onlyNeitherSendsNorHoldsAnotherPeriodsMail() {
        emailWhileServerIsDown();
        site.email(MARCH, "--only", "s02").ok();
        assertThat(server.recipients()).containsExactly("s02");
        site.report(daysLater(30), "sponsors", "--email").ok();
        assertThat(server.mail())
                .filteredOn(mail -> mail.subject().contains("Nov"))
                .hasSize(3);
    }

    @Test
    void aRehearsalForSomeHasNoDigest() {
        site.set("mail.admins", "[staff@example.edu]")
                .email("--only", "s02", "--redirect-to", "s02@example.edu")
                .ok();
        assertThat(server.mail())
                .singleElement()
                .satisfies(mail -> assertThat(mail.subject()).doesNotContain("Digest"));
    }
}
