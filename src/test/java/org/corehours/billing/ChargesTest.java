package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Job.of;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChargesTest {
    private Site site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder);
    }

    private Outcome charge(String currency, String rates, Job... jobs) {
        return site.jobs(jobs)
                .settings("site: {timezone: UTC}\ncharges: {currency: %s, rates: [%s]}\n".formatted(currency, rates))
                .report("sponsors", "--months=3");
    }

    private List<String> lines() {
        return site.csv("out/charges.csv").stream()
                .map(line -> Stream.of("month", "netid", "item", "hours", "rate", "amount")
                        .map(line::get)
                        .collect(Collectors.joining(" "))
                        .strip())
                .toList();
    }

    @Test
    void theFirstRateThatMatchesAppliesMonthByMonth() {
        charge(
                        "USD",
                        "{partition: condo}, {cluster: alder, from: 2026-11-01, cpu-hour: 0.02}, {cpu-hour: 0.01}",
                        of("ann", "2026-10-31").hours(24).cpus(10),
                        of("bob", "2026-11-05").with("Partition", "condo"))
                .ok();
        assertThat(lines())
                .containsExactlyInAnyOrder(
                        "2026-10 ann cpu 140 0.01 1.40", "2026-11 ann cpu 100 0.02 2.00", "2026-11 bob cpu 4 0 0.00");
        assertThat(site.prose("phys"))
                .containsPattern("ann ann 240 \\S+ -- 3.40 ")
                .contains("CHARGES: 3.40 USD (Oct 2026: 1.40; Nov 2026: 2.00).");
        assertThat(site.read("out/reports/phys.html"))
                .containsPattern(">ann<div.*>3.40<")
                .contains("Oct 2026:&nbsp;1.40");
    }

    @ParameterizedTest
    @CsvSource({"USD, 0.125, 0.12", "USD, 0.135, 0.14", "JPY, 2.5, 2", "KWD, 0.0015, 0.002"})
    void anAmountIsRoundedHalfToEvenToTheMinorUnit(String currency, String price, String amount) {
        charge(currency, "{cpu-hour: " + price + "}", of("ann", "2026-11-05").cpus(1))
                .ok();
        assertThat(lines()).containsExactly("2026-11 ann cpu 1 " + price + " " + amount);
    }

    @Test
    void anAmountComesFromTheUnroundedHours() {
        charge("USD", "{cpu-hour: 90000}", of("ann", "2026-11-05").cpus(1).seconds(1))
                .ok();
        assertThat(lines()).containsExactly("2026-11 ann cpu 0.000278 90000 25.00");
    }

    @Test
    void hoursThatMatchNoRateAreNeverSilentlyFree() {
        Outcome outcome = charge(
                        "USD",
                        "{partition: gpu, gpu-hour: {h100: 1}}",
                        of("ann", "2026-11-05"),
                        of("bob", "2026-11-05").gpus(1))
                .ok();
        assertThat(lines())
                .containsExactlyInAnyOrder("2026-11 ann cpu 4", "2026-11 bob cpu 4 0 0.00", "2026-11 bob gpu 1");
        assertThat(outcome.err())
                .contains(
                        "no rate gives a price for cpu hours in cpu on alder",
                        "no rate gives a price for gpu hours in gpu on alder");
        assertThat(site.prose("phys")).contains("Some hours have no rate yet");
    }

    @Test
    void pricesForWhatSlurmDoesNotRecordAreWarnedOf() {
        assertThat(charge("USD", "{gpu-hour: 1, billing-hour: 1}", of("ann", "2026-11-05"))
                        .ok()
                        .err())
                .contains("no job has a GPU on record", "the export records no billing=");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
  {cpu-hour: }                    | needs a value
  {partition: , cpu-hour: 1}      | needs a value
  {cpu-hour: -1}                  | a price of at least 0
  {cpu-hour: "1,200"}             | a price of at least 0
  {cpu-hour: 0.01 €}              | a price of at least 0
  {from: 2026-07-02, cpu-hour: 1} | the first of a month
  {cpu-hours: 1}                  | cpu-hours
  """)
    void aRateThatCouldBeMisreadIsAnError(String rate, String cause) {
        assertThat(charge("USD", rate, of("ann", "2026-11-05")).expect(2).err()).contains("site.yml:2", cause);
    }

    @Test
    void aSiteWithoutTheKeysSeesNothingNew() {
        site.jobs(of("ann", "2026-11-05")).report("sponsors").ok();
        assertThat(site.prose("phys")).doesNotContain("CHARGES", "ALLOCATIONS");
        assertThat(site.file("out/charges.csv")).doesNotExist();
    }
}
