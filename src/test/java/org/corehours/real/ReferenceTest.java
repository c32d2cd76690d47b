package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures beside those of the reference, which works them out independently. It needs Python. */
@Tag("real")
class ReferenceTest {
    @Test
    void theTableAndAllThatIsBilledAgree(@TempDir Path folder) {
        Site site = inventedSite(folder);
        Programs.run(
                        Programs.corehoursCommand(),
                        site.reportArguments(
                                "sponsors",
                                "--start=2026-09-01",
                                "--end=2026-11-30",
                                "--as-of=2026-12-02",
                                "--quiet",
                                "--out",
                                site.file("out")))
                .ok();
        assertThat(Programs.run("src/test/tools/reference", folder, "--check", site.file("out/usage.csv"))
                        .out())
                .startsWith("0 differences");
        assertThat(Programs.run("src/test/tools/reference", folder, "--check-billing", site.file("out"))
                        .out())
                .startsWith("0 differences");

        site.write("out/charges.csv", site.read("out/charges.csv").replaceFirst("\\d,USD", "11,USD"));
        assertThat(Programs.run("src/test/tools/reference", folder, "--check-billing", site.file("out"))
                        .out())
                .contains("1 differences");
    }

    @Test
    void aBillWithSplitFundsAgrees(@TempDir Path folder) {
        Site site = inventedSite(folder);
        for (String month : List.of("2026-10", "2026-11")) {
            Programs.run(
                            Programs.corehoursCommand(),
                            "bill",
                            "--month",
                            month,
                            "--basepath",
                            folder,
                            "--input",
                            site.file("jobs.psv"),
                            "--quiet",
                            "--out",
                            site.file(month))
                    .ok();
            assertThat(Programs.run("src/test/tools/reference", folder, "--check-bill", site.file(month))
                            .out())
                    .startsWith("0 differences");
        }
        site.write("2026-11/totals.csv", site.read("2026-11/totals.csv").replaceFirst("\\d,USD", "11,USD"));
        assertThat(Programs.run("src/test/tools/reference", folder, "--check-bill", site.file("2026-11"))
                        .out())
                .contains("1 differences");
    }

    private static Site inventedSite(Path folder) {
        Programs.run(
                        "src/test/tools/make-site",
                        folder,
                        "--billing",
                        "--jobs",
                        Integer.getInteger("corehours.jobs", 20_000))
                .ok();
        return new Site(folder);
    }
}
