package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.testing.Programs;
import org.corehours.testing.Showcase;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lays the HTML reports out in headless Chromium. With -Dcorehours.pages=DIR, the pages are left there to look at. */
@Tag("real")
class BrowserTest {
    /** Chromium's window cannot be as narrow as a phone, so the page goes in a frame that is. */
    private static final String FRAME = """
            <!DOCTYPE html><body style="margin:0"><iframe src="%s" style="border:0;width:%dpx;height:700px" onload="
              const page = this.contentDocument, width = page.documentElement.clientWidth;
              const over = [...page.querySelectorAll('body *')].filter(element =>
                  element.getBoundingClientRect().right > width + 0.5 || (element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1));
              const finding = [...page.querySelectorAll('b')].find(title => title.textContent.includes('Idle'));
              const foot = finding ? finding.parentElement.getBoundingClientRect().bottom : 0;
              document.body.textContent = 'words=' + (page.body.innerText.length > 300) + ' width=' + width + ' scroll=' + page.documentElement.scrollWidth + ' over=' + over.length
                + ' height=' + page.documentElement.scrollHeight + ' finding=' + Math.ceil(foot);
            "></iframe>""";

    @TempDir
    static Path temporary;

    static Site site;

    @BeforeAll
    static void writeReports() {
        site = Showcase.write(Path.of(System.getProperty("corehours.pages", temporary.toString())));
        for (String type : List.of("sponsors", "users")) {
            Programs.run(
                            Programs.corehoursCommand(),
                            site.reportArguments(
                                    type, "--months=3", "--as-of=2026-12-15", "--quiet", "--out", site.file(type)))
                    .ok();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sponsors/reports/solo.html",
                "sponsors/reports/big.html",
                "sponsors/reports/lab.html",
                "users/reports/wasteful.html",
                "users/reports/thrifty.html",
                "sponsors/digest.html"
            })
    void nothingScrollsSidewaysOrOverflowsOnAPhone(String page) {
        assertThat(measure(page, 375)).contains("words=true width=375 scroll=375 over=0");
    }

    @Test
    void aGroupOf25SeesItsTotalsAllocationAndFirstFindingWithoutScrolling() {
        Matcher pixels =
                Pattern.compile("height=(\\d+) finding=(\\d+)").matcher(measure("sponsors/reports/lab.html", 375));
        assertThat(pixels.find()).isTrue();
        assertThat(Integer.parseInt(pixels.group(1))).isBetween(700, 4000);
        assertThat(Integer.parseInt(pixels.group(2))).isBetween(300, 700);
        assertThat(site.read("sponsors/reports/lab.html"))
                .containsSubsequence("CPU-hours", " out about", "Idle", ">Allocations<");
    }

    @Test
    void aPageThatIsTooWideIsNoticed() {
        site.write("wide.html", "<!DOCTYPE html><table><tr><td nowrap>" + "wide ".repeat(100));
        assertThat(measure("wide.html", 375)).contains("width=375").doesNotContain("scroll=375", "over=0");
    }

    private static String measure(String page, int width) {
        site.write("frame.html", FRAME.formatted(page, width));
        return Programs.run(
                        "chromium",
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--hide-scrollbars",
                        "--allow-file-access-from-files",
                        System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of(),
                        "--user-data-dir=" + temporary.resolve("profile"),
                        "--dump-dom",
                        site.file("frame.html").toUri())
                .out();
    }
}
