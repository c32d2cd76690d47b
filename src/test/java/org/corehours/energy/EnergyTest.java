package org.corehours.energy;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnergyTest {
    private static final String HEADER = "JobID|User|Cluster|Account|Partition|State|Start|End|AllocTRES\n";
    private static final String NOVEMBER = "2026-11-10T12:00:00Z";

    private Site site;

    @BeforeEach
    void folder(@TempDir Path folder) {
        site = new Site(folder);
    }

    private void settings(String energy) {
        site.settings("""
                site: {timezone: UTC}
                accounting: {sacct: /bin/false, sacctmgr: /bin/false, scontrol: /bin/false, sshare: /bin/false, sreport: /bin/false}
                people: {accounts: {lab: grace}}
                safeguards: {max-gap-days: 100}
                """ + energy);
    }

    private void energy(double pue, double grams, String watts) {
        settings("energy: {pue: " + pue + ", grams-per-kwh: " + grams + ", source: Grid " + (int) grams + ", watts: ["
                + watts + "]}");
    }

    private static String run(String user, String partition, String start, int hours, String tres) {
        long from = Instant.parse(start).getEpochSecond();
        return String.join(
                        "|",
                        "" + (from / 3600 + partition.length() + 10 * user.charAt(0)),
                        user,
                        "alder",
                        "lab",
                        partition,
                        "COMPLETED",
                        "" + from,
                        "" + (from + hours * 3600L),
                        tres)
                + "\n";
    }

    private Outcome report(String... runs) {
        return site.write("jobs.psv", HEADER + String.join("", runs))
                .report("sponsors")
                .ok();
    }

    private List<String> rows() {
        return site.read("out/energy.csv").lines().skip(1).toList();
    }

    private String figure(String column, int shift, int decimals) {
        return new BigDecimal(site.csv("out/energy.csv").get(0).get(column))
                .movePointRight(shift)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .toPlainString();
    }

    private String words(String file) {
        return site.read("out/" + file).replaceAll("\\s+", " ");
    }

    @Test
    void theExampleOfNfCo2footprint() {
        energy(1, 475, "{cpu: 11.41}");
        report(run("ada", "cpu", NOVEMBER, 1, "cpu=1,mem=7G,node=1"));
        assertThat(List.of(figure("kwh", 3, 2), figure("kg-co2e", 3, 2))).containsExactly("14.02", "6.66");
        assertThat(site.read("out/energy.csv")).startsWith("month,cluster,partition,sponsor,netid,kwh,kg-co2e,metered");
        assertThat(List.of(site.prose("grace"), words("reports/grace.html"), words("digest.txt"), words("digest.html")))
                .allSatisfy(text -> assertThat(text)
                        .containsOnlyOnce(
                                "We estimate that the jobs in this report used about 0.014 kWh of electricity "
                                        + "and caused about 0.0067 kg of CO2e (carbon per kWh from: Grid 475)."));
    }

    @Test
    void theExampleOfArcher2() {
        energy(1.265, 7, "{metered: true}");
        report(run("ada", "cpu", NOVEMBER, 4, "cpu=512,energy=27864000,mem=888G,node=4"));
        assertThat(List.of(figure("kwh", 0, 3), figure("kg-co2e", 0, 3), figure("metered", 0, 0)))
                .containsExactly("9.791", "0.069", "100");
    }

    @ParameterizedTest
    @CsvSource({
        "whole, 1800000, '0.5,0.05,100'",
        "whole, 0, '1,0.1,0'",
        "whole, 140000, '1,0.1,0'",
        "whole, 145000000, '1,0.1,0'",
        "whole, 18446744073709551614, '1,0.1,0'",
        "shared, 1800000, '2,0.2,0'"
    })
    void slurmsJoulesCountOnlyWhereTheyAreMeteredAndPlausible(String partition, String joules, String figures) {
        energy(1, 100, "{cluster: alder, partition: whole, metered: true, cpu: 5, gb: 0}, {cpu: 10, gb: 0}");
        report(run("ada", partition, NOVEMBER, 1, "cpu=200,energy=" + joules + ",mem=8G,node=2"));
        assertThat(rows()).containsExactly("2026-11,alder," + partition + ",grace,ada," + figures);
    }

    @Test
    void eachModelHasItsWattsAndThePueAppliesOnce() {
        energy(1.5, 100, "{cpu: 10, gb: 1, gpu: {H100: 700, '*': 300}}");
        report(run("ada", "gpu", NOVEMBER, 10, "cpu=8,gres/gpu:h100=2,gres/gpu=3,mem=20G,node=2"));
        assertThat(rows()).containsExactly("2026-11,alder,gpu,grace,ada,27,2.7,0");
    }

    @Test
    void aRunIsSharedBetweenItsMonths() {
        energy(1, 100, "{metered: true}");
        site.write("jobs.psv", HEADER + run("ada", "cpu", "2026-10-31T23:00:00Z", 4, "cpu=1,energy=14400000,node=1"));
        site.report("sponsors", "--months", 2).ok();
        assertThat(rows())
                .containsExactly("2026-10,alder,cpu,grace,ada,1,0.1,100", "2026-11,alder,cpu,grace,ada,3,0.3,100");
    }

    @Test
    void hoursWithoutWattsAreNotKnown() {
        energy(1, 100, "{partition: cpu, cpu: 10, gb: 0}");
        Outcome outcome = report(
                run("ada", "cpu", NOVEMBER, 1, "cpu=100,node=1"),
                run("bob", "other", NOVEMBER, 1, "cpu=100,node=1"),
                run("cy", "cpu", NOVEMBER, 1, "cpu=100,gres/gpu:a100=1,gres/gpu=1,node=1"));
        assertThat(rows())
                .containsExactly(
                        "2026-11,alder,cpu,grace,ada,1,0.1,0",
                        "2026-11,alder,cpu,grace,cy,,,",
                        "2026-11,alder,other,grace,bob,,,");
        assertThat(site.prose("grace")).contains("at least 2.0 kWh", "at least 0.20 kg");
        assertThat(outcome.err())
                .contains("no rule gives the watts of the jobs in other on alder", "of the a100 GPUs in cpu on alder");

        site.report("users").ok();
        assertThat(site.prose("ada")).contains("about 1.0 kWh");
        assertThat(site.prose("bob"))
                .contains("There is no estimate of the energy")
                .doesNotContain("kWh");
    }

    @Test
    void memoryThatIsNotOnRecordMakesALowerBoundThatIsRoundedDown() {
        energy(1, 100, "{cpu: 10}");
        assertThat(report(run("ada", "cpu", NOVEMBER, 1, "cpu=129,node=1")).err())
                .contains("records no memory for some jobs in cpu on alder", "set gb: 0");
        assertThat(rows()).containsExactly("2026-11,alder,cpu,grace,ada,,,");
        assertThat(site.prose("grace")).contains("at least 1.2 kWh", "at least 0.12 kg");

        site.report("centre", "--months", 1).ok();
        assertThat(words("centre.html")).contains("at least 1.2 kWh", "<td>1.2</td> <td>0.12</td>");
    }

    @Test
    void aSiteWithoutEnergyIsToldNothing() {
        settings("");
        report(run("ada", "cpu", NOVEMBER, 1, "cpu=1,energy=1800000,node=1"));
        site.report("centre", "--months", 1).ok();
        assertThat(site.file("out/energy.csv")).doesNotExist();
        assertThat(site.prose("grace") + words("digest.txt") + words("centre.html"))
                .doesNotContain("kWh", "nergy");
    }

    private void archiveOctoberAndPurgeIt() {
        site.write("jobs.psv", HEADER + run("ada", "cpu", "2026-10-01T00:00:00Z", 31 * 24, "cpu=100,node=1"));
        site.report("sponsors", "--archive", "--start", "2026-10-01", "--end", "2026-10-31")
                .ok();
        site.write("jobs.psv", HEADER + run("ada", "cpu", "2026-11-01T00:00:00Z", 30 * 24, "cpu=100,node=1"));
    }

    @Test
    void aPurgedMonthHasTodaysWattsAndSource() {
        energy(1, 100, "{cpu: 10, gb: 0}");
        archiveOctoberAndPurgeIt();
        energy(2, 50, "{cpu: 20, gb: 0}, {cpu: 7.5, gpu: 300}");
        site.report("centre", "--months", 2).ok();

        assertThat(rows())
                .containsExactly("2026-10,alder,cpu,grace,ada,2976,148.8,0", "2026-11,alder,cpu,grace,ada,2880,144,0");
        assertThat(words("centre.html"))
                .contains(
                        "about 5,900 kWh",
                        "about 290 kg",
                        "Oct 2026</th> <td>3,000</td> <td>150</td>",
                        "Estimated kWh by month",
                        "7.5 to 20 W for each CPU, 300 W for each GPU, 0 to 0.3725 W for each GB",
                        "(PUE) of 2 for cooling and power supply, and converted at 50 g of CO2e per kWh (Grid 50)")
                .doesNotContain("Grid 100");
    }

    @Test
    void aMonthThatWasArchivedWithoutEnergyGetsItLater() {
        settings("");
        archiveOctoberAndPurgeIt();
        energy(1, 100, "{cpu: 10, gb: 0}");
        site.report("centre", "--months", 2).ok();

        assertThat(rows())
                .containsExactly("2026-10,alder,cpu,grace,ada,744,74.4,0", "2026-11,alder,cpu,grace,ada,720,72,0");
    }

    @Test
    void theSourceStaysText() {
        settings("energy: {pue: 1, grams-per-kwh: 0, source: '<b>Wind</b>', watts: [{cpu: 5}]}");
        report(run("ada", "cpu", NOVEMBER, 1, "cpu=1,mem=1G,node=1"));
        site.report("centre", "--months", 1).ok();
        assertThat(words("centre.html") + words("reports/grace.html"))
                .contains("&lt;b&gt;Wind", "about 0 kg")
                .doesNotContain("<b>Wind");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {pue: 0.9, grams-per-kwh: 1, source: a, watts: [{cpu: 1}]} | energy.pue must be a number from 1 to 10
            {pue: 1, source: a, watts: [{cpu: 1}]}                     | energy needs grams-per-kwh
            {pue: 1, grams-per-kwh: 1, source: a}                      | energy needs watts
            {pue: 1, grams-per-kwh: 1, source: a, watts: [{cpu: -1}]}  | energy.watts[].cpu must be watts
            {pue: 1, grams-per-kwh: 1, source: a, watts: [{gb: }]}     | energy.watts[].gb needs a value
            """)
    void badSettingsAreRefusedWithTheirLine(String section, String error) {
        settings("energy: " + section);
        assertThat(site.write("jobs.psv", HEADER).report("sponsors").expect(2).err())
                .contains("site.yml:5: " + error);
    }

    @Test
    void theReaderIsToldOfEachClusterWhoseGpusAreNotInTheEstimate() {
        energy(
                1,
                100,
                "{partition: whole, metered: true}, {cluster: cedar, cpu: 10, gb: 0}, {cpu: 10, gpu: 300, gb: 0}");
        report(
                run("ada", "gpu", NOVEMBER, 1, "cpu=1,gres/gpu=1,node=1"),
                run("bob", "cpu", NOVEMBER, 1, "cpu=1,node=1"),
                run("cy", "gpu", NOVEMBER, 1, "cpu=1,node=1").replace("alder", "birch"),
                run("bob", "cpu", NOVEMBER, 1, "cpu=1,node=1").replace("alder", "cedar"),
                run("di", "whole", NOVEMBER, 1, "cpu=1,energy=1800000,node=1").replace("alder", "birch"));
        String sentence = "Slurm recorded no GPUs on birch, so the estimate leaves out any that were used there.";
        assertThat(List.of(site.prose("grace"), words("reports/grace.html"), words("digest.txt")))
                .allSatisfy(text -> assertThat(text).contains(sentence));
        site.report("users").ok();
        assertThat(site.prose("cy")).contains(sentence, "used at least", "caused at least");
        assertThat(site.prose("ada")).contains("used about");
        assertThat(site.prose("ada") + site.prose("bob") + site.prose("di")).doesNotContain("recorded no GPUs");
    }
}
