package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.allYear;

import org.corehours.platform.Disk;
import org.corehours.testing.Mail;
import org.corehours.testing.MailingSite;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorrectionTest extends WithMailingSite {
    @BeforeEach
    void mailTheFaultyReports() {
        site.email().ok();
        server.forgetMail();
    }

    private void giveTheFirstUser(int cpus) {
        site.files().jobs(allYear("u01").cpus(cpus), allYear("u02"), allYear("u03"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSecondReissueUsesItsNewInput(boolean heldByOnly) {
        giveTheFirstUser(8);
        if (heldByOnly) {
            site.email("--reissue", "--only", "s02").ok();
        } else {
            emailWhileServerIsDown("--reissue");
        }
        giveTheFirstUser(16);
        site.email("--reissue").ok();
        assertThat(server.mailTo("s01"))
                .singleElement()
                .satisfies(mail -> assertThat(mail.prose()).contains("11,520"));
    }

    @Test
    void withTheSameFiguresTheEarlierRevisionCarriesOn() {
        giveTheFirstUser(8);
        site.email("--reissue", "--only", "s02").ok();
        site.report(DUE, "sponsors", "--archive", "--start=2024-10-01", "--end=2024-10-31")
                .ok();
        site.report(daysLater(3), "sponsors", "--email", "--reissue").ok();
        assertThat(server.recipients()).containsExactly("s02", "s01", "s03");
    }

    @Test
    void aSponsorWhoseHoursAreGoneIsToldOnce() {
        site.files().jobs(allYear("u01").cpus(8), allYear("u02"));
        site.email("--reissue", "--force", "history").ok();
        assertThat(server.mailTo("s03").get(0).subject()).startsWith("Corrected");
        assertThat(server.mailTo("s03").get(0).prose()).contains("has no jobs in it", " 0 CPU-hours");

        site.files().jobs(allYear("u01").cpus(9), allYear("u02"));
        site.email("--reissue").ok();
        assertThat(server.recipients()).containsExactly("s01", "s02", "s03", "s01", "s02");
    }

    @Test
    void aReissueDoesNotMakeTheNextMonthTooSoon() {
        site.report(daysLater(27), "sponsors", "--email", "--reissue").ok();
        site.report(daysLater(30), "sponsors", "--email").ok();
        assertThat(server.mail()).hasSize(6);
    }

    @Test
    void aNoteIsAtTheTopAndStaysText() {
        site.email("--reissue", "--note", "A <b>clock</b> & {{site}} were wrong.")
                .ok();
        Mail mail = server.mail().get(0);
        assertThat(mail.prose()).startsWith("A <b>clock</b> & {{site}} were wrong.");
        assertThat(mail.part("text/html"))
                .containsSubsequence("<body", "A &lt;b&gt;clock&lt;/b&gt; &amp; {{site}}", "<h1");
    }

    @Test
    void changedOnlyGoesByWhatEachPersonWasLastTold() {
        site.set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 0);
        giveTheFirstUser(8);
        site.email("--reissue", "--changed-only").ok();
        site.email("--reissue", "--changed-only").ok();
        assertThat(server.recipients())
                .as("the others' ranks changed, and their hours did not")
                .containsExactly("s01", "staff");
        assertThat(server.mailTo("staff").get(0).prose()).doesNotContain("Unsubscribed");

        server.forgetMail();
        site.files()
                .write("people.csv", site.files().read("people.csv") + "u04,,,s02\n")
                .jobs(allYear("u01").cpus(8), allYear("u02").with("User", "u04"), allYear("u03"));
        site.email("--reissue", "--changed-only").ok();
        assertThat(server.recipients()).as("the same hours, by another member").containsExactly("s02", "staff");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--note=why", "--changed-only"})
    void theseNeedReissue(String option) {
        assertThat(site.email(option).expect(2).err()).contains("need --reissue");
    }

    @Test
    void aCorrectionThatWasHalfSentWhenTheStateWasLostGoesOnlyToTheRest() {
        giveTheFirstUser(8);
        site.email("--reissue", "--only", "s01").ok();
        Disk.delete(site.files().file("state"));
        site.email("--reissue", "--force", "state").ok();
        assertThat(server.recipients()).isEqualTo(MailingSite.sponsors(3));
    }

    @Test
    void theDayOfGraceCountsFromTheLastReport() {
        site.email("--reissue", "--only", "s01").ok();
        site.report(daysLater(2), "sponsors", "--email", "--reissue").ok();
        site.report(daysLater(2), "sponsors", "--email", "--reissue").ok();
        assertThat(server.recipients()).isEqualTo(MailingSite.sponsors(3));
    }

    @Test
    void theRestOfACorrectionHeedsNewOptions() {
        giveTheFirstUser(8);
        site.email("--reissue", "--only", "s02").ok();
        site.email("--reissue", "--changed-only", "--note", "Sorry.").ok();
        assertThat(server.recipients()).containsExactly("s02", "s01");
        assertThat(server.mailTo("s01").get(0).prose()).startsWith("Sorry.");
    }
}
