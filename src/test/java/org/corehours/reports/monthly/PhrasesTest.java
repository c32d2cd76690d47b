package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.corehours.mail.Bar;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhrasesTest {
    @TempDir
    private Path folder;

    private Site siteWith(String phrases) {
        Site site = new Site(folder).jobs(Job.of("ann", "2026-11-05").hours(100).cpus(32));
        site.settings(FakeSlurm.in(site).settings() + "people: {accounts: {phys: grace}}\nmail: {templates: own}\n");
        return site.write("own/phrases.words", phrases);
    }

    private String reportOnAnUnfinishedPeriod(String phrases) {
        Site site = siteWith(phrases);
        site.report("sponsors", "--start=2026-11-01", "--end=2027-01-31").ok();
        return site.read("out/reports/grace.html");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "notice.not-over:", "notice.not-over: {{^day}}never shown{{/day}}"})
    void aSiteCannotRemoveANotice(String phrases) {
        assertThat(reportOnAnUnfinishedPeriod(phrases)).contains("This period is not over: the figures are as of");
    }

    @Test
    void aRewordedNoticeIsShownAsText() {
        assertThat(reportOnAnUnfinishedPeriod("notice.not-over: <Vorläufig> & offen"))
                .contains("&lt;Vorläufig&gt; &amp; offen")
                .doesNotContain("This period is not over");
    }

    @ParameterizedTest
    @ValueSource(strings = {"notice.unknown: words", "only words", "headline.hours: {{nothing}}", "left.half: {{#a}}"})
    void aMistakeIsNamedWithItsLine(String line) {
        assertThat(siteWith("# Our phrases\n" + line).report("sponsors").err()).contains("phrases.words, line 2");
    }

    @Test
    void theBarOfTheCentreIsHashedAsRelease110HashedIt() {
        assertThat(Bar.TableBar.of(1, 8)).hasToString("TableBar[length=12.5]");
    }
}
