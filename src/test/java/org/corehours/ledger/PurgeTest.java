package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.corehours.testing.SlurmRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest extends WithChangingSite {
    private void purgeBefore(String day) {
        centre.slurm.purgeEndedBefore(LocalDate.parse("2024-" + day));
    }

    @ParameterizedTest
    @ValueSource(strings = {"09-02", "09-10", "10-01", "10-20"})
    void theStoreFillsInWithoutForce(String firstDayKept) {
        mailInNovember();
        purgeBefore(firstDayKept);

        assertThat(centre.mail(12, "--quiet").ok().err()).isEmpty();
        assertThat(lastMailTo("grace"))
                .contains("9,100 CPU-hours 91 jobs", "CHARGES: 91.00")
                .doesNotContain("at least", "Slurm no longer has");
    }

    @Test
    void aLookBackHasThePurgedMonthsAtTodaysPrices() {
        mailInNovember();
        purgeBefore("11-01");
        centre.site.set("charges.rates", "[{cpu-hour: 0.02}]");

        centre.run(DECEMBER, "send", "sponsors", "grace", "--months", 4).ok();
        assertThat(lastMailTo("grace"))
                .contains("12,200 CPU-hours 122 jobs", "Oct 2024: 62.00", "Nov 2024: 60.00")
                .doesNotContain("at least");
        centre.run(DECEMBER, "send", "sponsors", "grace", "--months", 6).ok();
        assertThat(lastMailTo("grace")).contains("at least 15,300 CPU-hours");
        centre.run(DECEMBER, "report", "centre", "--months", 4, "--out", files.file("out"))
                .ok();
        assertThat(files.read("out/centre.html")).contains("The charges come to 488.00 USD");
    }

    @Test
    void aPurgeChangesNoTableAndNoReport() {
        for (int day = 1; day <= 30; day++) {
            LocalDate date = LocalDate.of(2024, 11, day);
            centre.slurm
                    .add("ada", date)
                    .cpus(400)
                    .submittedAt(SlurmRun.midnight(date))
                    .busy(0.01, 0.03);
        }
        centre.run(DECEMBER, "report", "sponsors", "--archive", "--out", files.file("before"))
                .ok();
        purgeBefore("12-01");
        centre.run(DECEMBER, "report", "sponsors", "--out", files.file("after")).ok();

        assertThat(files.read("before/reports/grace.txt")).contains("Idle CPUs");
        assertThat(files.csv("before/waits.csv").get(0)).containsEntry("p90-seconds", "36000");
        assertThat(List.of("usage.csv", "waits.csv", "charges.csv", "reports/grace.txt"))
                .allSatisfy(name -> assertThat(files.read("after/" + name)).isEqualTo(files.read("before/" + name)));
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
    void archivingAfterAPurgeKeepsTheGpuModels() {
        String header = "JobID|User|Account|Cluster|Partition|State|Start|End|ElapsedRaw|AllocTRES\n";
        String job =
                "%s|ada|chem|alder|gpu|COMPLETED|2024-%sT00:00:00|2024-%sT00:00:00|%s|cpu=1,gres/gpu=1,gres/gpu:h100=1\n";
        String october = job.formatted(1, "10-01", "10-31", 30 * 86_400);
        String november = job.formatted(2, "11-01", "11-30", 29 * 86_400);
        Object[] archive = {"report", "sponsors", "--months", 2, "--archive", "--input", files.file("gpus.psv")};
        files.write("gpus.psv", header + october + november);
        centre.run(DECEMBER, archive).ok();

        files.write("gpus.psv", header + november);

        centre.run(DECEMBER, archive).ok();

        assertThat(files.read("archive/gpu-models_1Oct2024_30Nov2024.csv")).contains("ada,h100," + 59 * 86_400);
    }
}
