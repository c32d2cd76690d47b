package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Billing units, GPU models and waits. */
class MeasuresTest {
    private static final long NOVEMBER_3 = Instant.parse("2026-11-03T00:00:00Z").getEpochSecond();
    private static final String HEADER =
            "JobID|User|Cluster|Account|Partition|State|Submit|Eligible|Start|End|ElapsedRaw|NCPUS|AllocTRES\n";
    private Site site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder).settings("site: {timezone: UTC}\n");
    }

    private static String hour(int id, String user, long waited, String tres) {
        return "%d|%s|alder|phys|cpu|COMPLETED|%d|%d|%d|%d|3600|4|%s\n"
                .formatted(
                        id, user, NOVEMBER_3 - waited - 500, NOVEMBER_3 - waited, NOVEMBER_3, NOVEMBER_3 + 3600, tres);
    }

    private Map<List<String>, Long> sums(String file, String column, Function<Map<String, String>, String> tres) {
        return site.csv("out/" + file).stream()
                .filter(row -> !row.get(column).equals("0"))
                .collect(Collectors.toMap(
                        row -> List.of(row.get("cluster"), row.get("netid"), tres.apply(row)),
                        row -> Long.parseLong(row.get(column)),
                        Long::sum));
    }

    @Test
    void billingAndEachModelEqualSreportForEveryClusterAndUser() throws IOException {
        Recorded.slurm(site);
        // The recording's times are stretched, but not its limits, and sreport counts a runaway beyond its limit.
        site.write("jobs.psv", site.read("jobs.psv").replace("|RUNNING|4897380|60|", "|RUNNING|4897380|900000|"));
        site.report("sponsors", "--months=1").ok();
        assertThat(sums("usage.csv", "billing-seconds", row -> "billing"))
                .hasSizeGreaterThan(5)
                .isEqualTo(Recorded.sreport("sreport-billing.txt"));
        assertThat(sums("gpu-models.csv", "gpu-seconds", row -> "gres/gpu:" + row.get("model")))
                .isNotEmpty()
                .isEqualTo(Recorded.sreport("sreport-gpu-typed.txt"));
    }

    @Test
    void billingThatARecordLacksIsZeroAndThatTheExportLacksIsNotRecorded() {
        site.write("jobs.psv", HEADER + hour(1, "ann", 0, "billing=9,cpu=4") + hour(2, "bob", 0, "cpu=4"))
                .report("sponsors")
                .ok();
        assertThat(site.usage()).extracting(row -> row.get("billing-seconds")).containsExactly("32400", "0");
        assertThat(site.prose("phys")).contains("9 billing hours");

        site.write("jobs.psv", HEADER + hour(2, "bob", 0, "cpu=4"))
                .report("sponsors")
                .ok();
        assertThat(site.usage()).extracting(row -> row.get("billing-seconds")).containsExactly("");
        assertThat(site.prose("phys")).doesNotContainIgnoringCase("billing");
    }

    @Test
    void billingThatEqualsTheCpuHoursIsNotShown() {
        site.write("jobs.psv", HEADER + hour(1, "ann", 0, "billing=4,cpu=4"))
                .report("sponsors")
                .ok();
        assertThat(site.prose("phys")).doesNotContainIgnoringCase("billing");
    }

    @Test
    void aJobCanHoldTwoModelsAndAnUntypedRemainder() {
        site.write("jobs.psv", HEADER + hour(1, "ann", 0, "cpu=4,gres/gpu:a100=1,gres/gpu:h100=2,gres/gpu=7"))
                .report("sponsors")
                .ok();
        assertThat(site.csv("out/gpu-models.csv"))
                .extracting(row -> row.get("model") + "=" + row.get("gpu-seconds"))
                .containsExactlyInAnyOrder("a100=3600", "h100=7200", "=14400");
        assertThat(site.prose("phys")).contains("h100 2");
    }

    @Test
    void waitsRunFromEligibleAndAreWithinTwoPercentOfTheNearestRank() {
        site.write(
                        "jobs.psv",
                        IntStream.rangeClosed(1, 200)
                                .mapToObj(id -> hour(id, "ann", 997L * id, "cpu=4"))
                                .collect(Collectors.joining("", HEADER, "")))
                .report("sponsors")
                .ok();
        Map<String, String> row = site.csv("out/waits.csv").get(0);
        assertThat(row).containsEntry("jobs", "200");
        assertThat(Double.parseDouble(row.get("median-seconds")) / (997 * 100)).isBetween(0.98, 1.02);
        assertThat(Double.parseDouble(row.get("p90-seconds")) / (997 * 180)).isBetween(0.98, 1.02);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void monthsAddUpToThePeriodModelsToGpuSecondsAndLinesToTotals(long seed) {
        var random = new Random(seed);
        var export = new StringBuilder(HEADER);
        for (int id = 1; id <= 400; id++) {
            long start = NOVEMBER_3 - 86_400L * 75 + random.nextInt(86_400 * 105);
            int length = 1 + random.nextInt(86_400 * 20);
            int typed = random.nextInt(3);
            export.append(
                    "%d|u%d|alder|phys|p%d|COMPLETED|%4$d|%4$d|%4$d|%5$d|%6$d|3|billing=7,cpu=3,gres/gpu:h100=%7$d,gres/gpu=%8$d\n"
                            .formatted(
                                    id,
                                    random.nextInt(5),
                                    random.nextInt(2),
                                    start,
                                    start + length,
                                    length,
                                    typed,
                                    typed + random.nextInt(2)));
        }
        site.write("jobs.psv", export.toString())
                .settings("""
   site: {timezone: America/New_York}
   charges: {currency: USD, rates: [{cpu-hour: 0.013, billing-hour: 0.007, gpu-hour: {h100: 1.2, "*": 0.4}}]}
   """)
                .report("sponsors", "--months=3")
                .ok();

        List<Map<String, String>> lines = site.csv("out/charges.csv");
        for (String measure : List.of("cpu", "gpu", "billing")) {
            assertThat(lines.stream()
                            .filter(line -> line.get("item").startsWith(measure))
                            .mapToLong(line -> Math.round(Double.parseDouble(line.get("hours")) * 3600))
                            .sum())
                    .isPositive()
                    .isEqualTo(site.usage().stream()
                            .mapToLong(row -> Long.parseLong(row.get(measure + "-seconds")))
                            .sum());
        }
        assertThat(sums("gpu-models.csv", "gpu-seconds", row -> row.get("partition")))
                .isEqualTo(sums("usage.csv", "gpu-seconds", row -> row.get("partition")));
        BigDecimal total =
                lines.stream().map(line -> new BigDecimal(line.get("amount"))).reduce(BigDecimal.ZERO, BigDecimal::add);
        assertThat(site.prose("phys")).contains(String.format(Locale.US, "CHARGES: %,.2f", total));
    }
}
