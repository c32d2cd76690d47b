package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import org.corehours.platform.Disk;
import org.corehours.testing.Outcome;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SilenceTest extends WithMailingSite {
    private Outcome mailOn(String day, int months) {
        return site.report(Instant.parse(day + "T06:00:00Z"), "sponsors", "--email", "--months", months)
                .ok();
    }

    private String check(String day, int exit) {
        String out = site.run("status", "--check", "--as-of", day).expect(exit).out();
        assertThat(out).hasLineCount(1);
        return out;
    }

    @ParameterizedTest
    @CsvSource({"1, 2024-09-01", "3, 2024-07-01"})
    void aSkippedPeriodIsNamedUntilItIsMailed(int months, String start) {
        site.set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 0);
        mailOn("2024-09-01", months);
        mailOn("2024-11-01", months);
        String skipped = "mailing for " + start + " to 2024-09-30 was skipped";
        assertThat(server.mailTo("staff").get(1).prose()).contains(skipped);
        assertThat(site.run("status").ok().out()).contains(skipped);
        assertThat(site.status().path("skipped").path(0).path("start").asString())
                .isEqualTo(start);
        assertThat(check("2024-11-02", 1)).contains(skipped);

        site.email("--start", start, "--end", "2024-09-30").ok();
        check("2024-11-02", 0);
    }

    @Test
    void checkFailsUntilAMailingIsSentAndOnceTheNextIsOverdue() {
        assertThat(check("2024-12-02", 1)).contains("no monthly mailing has been sent");
        assertThat(site.files().file("state")).doesNotExist();
        emailWhileServerIsDown();
        assertThat(check("2024-12-02", 1)).contains("still pending");

        site.report(daysLater(2), "sponsors", "--email").ok();
        assertThat(check("2025-01-07", 0)).contains("due on 2025-01-01");
        assertThat(check("2025-01-08", 1)).contains("overdue");
        assertThat(site.status().path("mailings").path(0).path("sent").asString())
                .isEqualTo("2024-12-04T12:00:00Z");
        assertThat(site.status().path("next-due").path("sponsors").asString()).isEqualTo("2025-01-01");
    }

    @Test
    void aSiteThatMailsEachQuarterSkipsNothing() {
        mailOn("2024-04-01", 3);
        assertThat(mailOn("2024-07-01", 3).err()).doesNotContain("skipped");
        assertThat(check("2024-09-20", 0)).contains("due on 2024-10-01");
    }

    @Test
    void checkWritesNothingUnderTheBasePath() throws IOException {
        site.email().ok();
        Disk.delete(site.files().file("state/lock"));
        Map<String, String> before = site.contents(".");
        check("2024-12-02", 0);
        assertThat(site.contents(".")).isEqualTo(before);
    }
}
