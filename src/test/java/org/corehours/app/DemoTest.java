package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.corehours.testing.Cli.cli;
import static org.corehours.testing.Cli.corehours;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.corehours.platform.Disk;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the demo once, years after its own date, in a folder that an earlier demo has used. */
class DemoTest {
    private static Site demo;
    private static Outcome outcome;

    @BeforeAll
    static void runTheDemo(@TempDir Path folder) {
        demo = new Site(folder)
                .write(".demo", "")
                .write("archive/bills/2026-11/lines.csv", "an earlier demo's bill")
                .write("users/reports/gone.html", "");
        outcome = cli().at(Instant.parse("2031-05-17T12:00:00Z"))
                .run("demo", folder)
                .ok();
    }

    @Test
    void itPrintsOneMailByItsOwnClockAndNamesTheIndex() {
        assertThat(outcome.out())
                .containsSubsequence(
                        "45,110 CPU-hours",
                        "WORTH A LOOK",
                        "runs out about Jan",
                        "/projects/brightwater is nearly full",
                        "Idle GPUs",
                        "down for maintenance",
                        "MONTH BY MONTH",
                        "STORAGE, as of Dec 1, 2026",
                        demo.file("index.html").toString());
        assertThat(demo.file("users/reports/gone.html")).doesNotExist();
    }

    @Test
    void theSubjectHasTheHeadlineAndNoMailHasAZeroForGpusOrPointsToItsOtherPart() {
        for (String type : List.of("sponsors", "users")) {
            for (Path file : Disk.list(demo.file(type + "/reports"))) {
                assertThat(demo.read(file.toString())).doesNotContain("text part", " 0 GPU-hours", "has room");
            }
        }
        assertThat(demo.read("users/reports/mkowal.eml")).contains("Subject: Cluster use: 33,137 CPU-hours (Nov 1");
        assertThat(demo.read("sponsors/reports/fbright.eml"))
                .contains("Subject: Cluster use: allocation runs out about Jan 6");
    }

    @Test
    void theDigestDoesNotSayThatNothingNeedsCheckingAboveABadNode() {
        assertThat(demo.read("sponsors/digest.txt") + demo.read("sponsors/digest.html"))
                .contains("is a suspect")
                .doesNotContain("Nothing.");
    }

    @Test
    void everyLinkOfTheIndexLeadsToAFile() {
        List<String> links = Pattern.compile("(?:href|src)=\"([^\"]+)")
                .matcher(demo.read("index.html"))
                .results()
                .map(link -> link.group(1))
                .toList();
        assertThat(links)
                .hasSizeGreaterThan(20)
                .allSatisfy(link -> assertThat(demo.file(link)).isNotEmptyFile());
    }

    @ParameterizedTest
    @CsvSource({
        "sponsors/reports/wnakamur.html, The Nakamura H100 node",
        "sponsors/reports/uhaddad.html, Urgent forecasts",
        "users/reports/gyilmaz.txt, --gres=gpu:a100:1",
        "users/reports/tbaker.html, Idle CPUs",
        "users/reports/mlevi.html, Unused memory",
        "users/reports/smurphy.html, Failed jobs",
        "users/reports/ewright.html, Timeouts",
        "users/reports/dcohen.html, Long time limits",
        "sponsors/reports/slindqvi.txt, '* The allocation Starter grant ends in 19 days.'",
        "watch/alerts/slindqvi.html, 'about 28,000 CPU-hours would be lost'",
        "watch/alerts/fbright.html, Brightwater 2026-27",
        "watch/alerts/fbright.txt, /projects/brightwater",
        "watch/alerts/slindqvi.html, Starter grant",
        "bill/statements/0041-NIH-R01.html, storage outage",
        "bill/statements/0112-NSF-CHE.html, A node failed under this job",
        "bill/statements/0174-NSF-IIS.html, Corrections of earlier months",
        "terminal/jobs.txt, 'Jobs of gyilmaz, Nov 25, 2026 - Dec 1, 2026'",
        "terminal/job.txt, The node alder-c03 failed",
        "terminal/balance.txt, '55,026 CPU-hours left'",
        "bill/statements/0041-NIH-R01.html, record came late",
        "centre/centre.html, <bdi>birch</bdi> h100 GPUs",
        "centre/centre.html, <bdi>birch</bdi> GPUs",
        "centre/centre.html, gpu (l40s)",
        "sponsors/digest.txt, alder-c07 on alder is a suspect",
        "sponsors/digest.txt, alder-c03 on alder failed 2 times",
        "sponsors/digest.html, >Charges</h2>",
        "centre/centre.html, compare this period with December 2024 to November 2025",
        "centre/centre.html, kWh"
    })
    void eachPageShowsWhatTheIndexPromises(String page, String words) {
        assertThat(demo.read(page)).contains(words).doesNotContain("not on record");
    }

    @Test
    void theAllocationsUseIsTheGroupsHoursSinceItsStart() {
        double hours = demo.csv("centre/departments.csv").stream()
                .filter(row ->
                        row.get("sponsor").equals("fbright") && row.get("month").compareTo("2026-04") >= 0)
                .mapToDouble(row -> Long.parseLong(row.get("cpu-seconds")) / 3600.0)
                .sum();
        assertThat(demo.csv("sponsors/allocation-use.csv"))
                .filteredOn(row -> row.get("account").equals("brightwater"))
                .singleElement()
                .satisfies(row ->
                        assertThat(Double.parseDouble(row.get("used-hours"))).isCloseTo(hours, within(0.01)));
    }

    @Test
    void theCorrectionsConcernOnlyTheWrongPriceAndTheLateRecord() {
        assertThat(demo.csv("bill/lines.csv").stream()
                        .filter(row -> row.containsValue("correction"))
                        .map(row -> row.get("account") + ", " + row.get("reason")))
                .containsOnly(
                        "nakamura, Correction of 2026-10: another price applies",
                        "brightwater, Correction of 2026-10: a job's record came late or has changed");
    }

    @Test
    void theClustersAreBusyAndNeverOverfilled() {
        assertThat(demo.csv("centre/utilisation.csv"))
                .hasSize(3 * 12)
                .allSatisfy(row -> assertThat(Double.parseDouble(row.get("used-seconds"))
                                / Double.parseDouble(row.get("capacity-seconds")))
                        .isBetween(0.3, 1.0));
    }

    @Test
    void itSparesOtherFoldersAndOneThatHasSentMail(@TempDir Path folder) {
        Site site = new Site(folder).write("archive/receipts/sponsors.csv", "sent");
        assertThat(corehours("demo", folder).expect(2).err()).contains("holds other files");
        site.write(".demo", "");
        assertThat(corehours("demo", folder).expect(2).err()).contains("holds the record of a mailing");
        assertThat(site.read("archive/receipts/sponsors.csv")).isEqualTo("sent");
    }
}
