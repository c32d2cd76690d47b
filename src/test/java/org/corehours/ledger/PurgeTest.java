package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Map;
import org.corehours.disk.Disk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest extends WithChangingSite {
    private void purgeBefore(String day) {
        centre.purgedBefore = LocalDate.parse("2024-" + day);
    }

    @ParameterizedTest
    @ValueSource(strings = {"09-02", "09-10", "10-01", "10-20"})
    void theHistoryFillsInWithoutForce(String firstDayKept) {
        mailInNovember();
        purgeBefore(firstDayKept);

        assertThat(centre.mail(12, "--quiet").ok().err()).isEmpty();
        assertThat(lastMailTo("grace"))
                .contains(
                        "9,100 CPU-hours", "Total 91.00", "Slurm no longer has all the jobs of these days: Sep 1, 2024")
                .doesNotContain("at least");
    }

    @Test
    void aLookBackHasThePurgedMonthsAtTheirOldPrices() {
        mailInNovember();
        purgeBefore("11-01");
        centre.site.set("charges.rates", "[{cpu-hour: 0.02}]");

        centre.run(DECEMBER, "send", "sponsors", "grace", "--months", 4).ok();
        assertThat(lastMailTo("grace"))
                .contains(
                        "12,200 CPU-hours 30 jobs",
                        "Aug 1, 2024 - Oct 31, 2024",
                        "Oct 2024 Total 31.00",
                        "Nov 2024 Total 60.00")
                .doesNotContain("at least");
        centre.run(DECEMBER, "send", "sponsors", "grace", "--months", 5).ok();
        assertThat(lastMailTo("grace")).contains("at least 12,200 CPU-hours");
        centre.run(DECEMBER, "report", "centre", "--months", 4, "--out", files.file("out"))
                .ok();
        assertThat(files.read("out/centre.html")).contains("The charges come to 304.00 USD");
    }

    @Test
    void theChargesOfRelease110ComeFromItsTables() {
        mailInNovember();
        Disk.delete(files.file("archive/charges"));
        purgeBefore("11-01");
        centre.site.set("charges.rates", "[{cpu-hour: 0.02}]");
        centre.mail(12).ok();

        assertThat(lastMailTo("grace")).contains("Oct 2024 Total 31.00", "Nov 2024 Total 60.00");
    }

    @Test
    void archivingAfterAPurgeCutsNothing() {
        centre.mail(12).ok();
        Map<String, String> before = centre.site.contents("archive");
        purgeBefore("10-20");
        centre.run(DECEMBER, "report", "sponsors", "--months", 3, "--archive").ok();

        assertThat(centre.site.contents("archive")).isEqualTo(before);
    }

    @Test
    void aPurgedMonthCanStillGetTheRightSponsor() {
        mailInNovember();
        purgeBefore("11-01");
        centre.people.put("ada", "alan,");
        centre.mail(12, "--force", "sponsors").ok();

        assertThat(sponsorsOf("ada")).containsExactly("alan", "alan", "alan");
        assertThat(files.read("archive/history/2024-09-01_2024-09-14.csv")).doesNotContain("grace");
    }

    @Test
    void archivingAfterAPurgeKeepsTheGpuModelsThatAnEarlierReleasesHistoryLacks() {
        String header = "JobID|User|Account|Cluster|Partition|State|Start|End|ElapsedRaw|AllocTRES\n";
        String job =
                "%s|ada|chem|alder|gpu|COMPLETED|2024-%sT00:00:00|2024-%sT00:00:00|%s|cpu=1,gres/gpu=1,gres/gpu:h100=1\n";
        String october = job.formatted(1, "10-01", "10-31", 30 * 86_400);
        String november = job.formatted(2, "11-01", "11-30", 29 * 86_400);
        Object[] archive = {"report", "sponsors", "--months", 2, "--archive", "--input", files.file("gpus.psv")};
        files.write("gpus.psv", header + october + november);
        centre.run(DECEMBER, archive).ok();
        Disk.delete(files.file("archive/coverage"));
        files.write("gpus.psv", header + november);

        centre.run(DECEMBER, archive).ok();

        assertThat(files.read("archive/gpu-models_1Oct2024_30Nov2024.csv")).contains("ada,h100," + 59 * 86_400);
    }
}
