package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoticesTest {
    private Site site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder).jobs(Job.of("ada", "2026-11-05")).settings("people: {accounts: {phys: grace}}\n");
    }

    @Test
    void aReportHasTheNoticesOfItsTypeAndOfTheMonthInWhichItIsMade() {
        Stream.of("2026-11", "2026-12", "2026-12-users", "2026-12-sponsors", "2027-01")
                .forEach(name -> site.write("notices/" + name + ".txt", "From " + name + ".\n"));

        site.report("sponsors").ok();
        assertThat(site.prose("grace"))
                .contains("by 1 person From 2026-12. From 2026-12-sponsors. ")
                .doesNotContain("-users", "2026-11.", "2027");
        assertThat(site.read("out/reports/grace.html"))
                .containsSubsequence("CPU-hours", "From 2026-12.", ">People<")
                .containsOnlyOnce("From 2026-12.");
        site.report("users").ok();
        assertThat(site.prose("ada"))
                .contains("From 2026-12. From 2026-12-users.")
                .doesNotContain("-sponsors");
        site.report("sponsors", "--months=2", "--as-of=2027-01-01").ok();
        assertThat(site.prose("grace")).contains("From 2027-01.").doesNotContain("From 2026");
    }

    @Test
    void textStaysTextAndWebAddressesBecomeLinks() {
        site.write("notices/2026-12.txt", """
                <b>{{site}}</b> a|b \033[2J javascript:alert(1)
                See https://example.edu/a?b&c. (Or www.example.edu/x_(y).)

                This line is so long that an editor has broken it in the middle of
                a sentence. "https://example.edu/q"onclick
                - An item
                """);
        site.report("sponsors").ok();

        assertThat(site.read("out/reports/grace.txt"))
                .contains("<b>{{site}}</b> a|b [2J", "\n\nThis line", "\n- An item\n");
        assertThat(site.read("out/reports/grace.html"))
                .contains(
                        "&lt;b&gt;{{site}}",
                        "<a href=\"https://example.edu/a?b&amp;c\">https://example.edu/a?b&amp;c</a>.",
                        "<a href=\"https://www.example.edu/x_(y)\">www.example.edu/x_(y)</a>.)",
                        "middle of a sentence",
                        "<a href=\"https://example.edu/q\">",
                        "<br>- An item")
                .doesNotContain("href=\"javascript", "\033");
    }

    @Test
    void aSitesOwnTemplateCannotLoseTheNotice() {
        site.write("notices/2026-12.txt", "Downtime on Monday.")
                .write("own/user.txt", "Hello\n")
                .write("own/user.html", "<html><body>Hello</body></html>")
                .settings("mail: {templates: own}")
                .report("users")
                .ok();
        assertThat(site.prose("ada")).contains("Downtime on Monday. Hello");
        assertThat(site.read("out/reports/ada.html")).containsSubsequence("<body>", "Downtime on Monday.", "Hello");
    }

    @Test
    void aWrongNameIsAWarningAndAFileThatIsTooLongIsAnError() {
        site.write("notices/2026-12-user.txt", "Lost.").write("notices/.2026-12.txt.swp", "");
        assertThat(site.report("users").ok().err())
                .contains("2026-12-user.txt is in no report")
                .doesNotContain(".swp");
        site.write("notices/2026-12.txt", "x".repeat(10_001));
        assertThat(site.report("users").expect(2).err()).contains("2026-12.txt: a notice may have at most");
    }
}
