package org.corehours.app.forget;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.testing.MailingSite;
import org.corehours.testing.Releases;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForgetEarlierReleaseTest extends WithMailingSite {
    @ParameterizedTest
    @ValueSource(strings = {"1.0.0", "1.1.0", "1.2.0"})
    void erasesFromTheFilesOfAnEarlierReleaseWhichStillServe(String release) {
        site.groups(4).set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 0);
        Releases.unpack(release, site.files());
        Search search = new Search(site.files().folder());
        site.jobs(MailingSite.daily("u01", "alder", "12-01", "12-31"));
        assertThat(search.filesWith("User 04")).contains("state/corehours.mv.db");

        site.run("forget", "u04", "--yes").ok();
        assertThat(search.filesWith("u04|User 04")).allMatch(file -> file.startsWith("archive/bills/"));
        site.email().expect(4);
        assertThat(server.recipients()).containsExactly("s04", "staff");

        assertThat(site.report(daysLater(30), "sponsors", "--email", "--months", 2)
                        .ok()
                        .err())
                .doesNotContain("old history");
        assertThat(server.mailTo("s04").get(1).prose()).contains("forgotten-1", "2,880");

        // The old history is now in its place and in earlier/.
        site.run("forget", "s03", "--yes").ok();
        assertThat(search.filesWith("u04|User 04|s03|Sponsor 03")).allMatch(file -> file.startsWith("archive/bills/"));
        assertThat(site.report(daysLater(30), "sponsors", "--months", 2).ok().out())
                .containsPattern("(?s)forgotten-2.*2,880");
    }
}
