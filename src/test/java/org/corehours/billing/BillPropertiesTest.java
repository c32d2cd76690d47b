package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded sites change their records, rates and funds between bills. */
class BillPropertiesTest extends WithBillingSite {
    private static final List<String> ACCOUNTS = List.of("phys", "chem", "bio");

    private final List<Job> jobs = new ArrayList<>();

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("corehours.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theBillsAddUpToTheLatestRecomputation(long seed, @TempDir Path elsewhere) {
        Random random = new Random(seed);
        List<Map<String, String>> billed = new ArrayList<>();
        for (String month : List.of("08", "09", "10")) {
            change(random);
            close(month, month.equals("08") ? List.of() : List.of("--correct", "2024-08"))
                    .ok();
            List<Map<String, String>> lines = site.files().csv("out/lines.csv");
            assertThat(sums(site.files().csv("out/totals.csv"), "fund")).isEqualTo(sums(lines, "fund"));
            billed.addAll(lines);

            Cli.cli()
                    .at(LATER)
                    .run(
                            "bill",
                            "--month=2024-08",
                            "--config",
                            site.files().file("site.yml"),
                            "--basepath",
                            elsewhere,
                            "--input",
                            site.files().file("jobs.psv"),
                            "--out",
                            elsewhere)
                    .ok();
            List<Map<String, String>> afresh = new Site(elsewhere).csv("lines.csv");
            assertThat(sums(
                            billed.stream()
                                    .filter(line -> line.get("for-month").equals("2024-08"))
                                    .toList(),
                            "fund"))
                    .isEqualTo(sums(afresh, "fund"));

            Cli.cli()
                    .at(LATER)
                    .run(
                            "report",
                            "sponsors",
                            "--start=2024-08-01",
                            "--end=2024-08-31",
                            "--config",
                            site.files().file("site.yml"),
                            "--basepath",
                            elsewhere,
                            "--input",
                            site.files().file("jobs.psv"),
                            "--out",
                            elsewhere)
                    .ok();
            assertThat(sums(afresh, "netid")).isEqualTo(sums(new Site(elsewhere).csv("charges.csv"), "netid"));
        }
        close("11", "--correct", "2024-08").ok();
        assertThat(lines("kind")).containsOnly("usage");
    }

    private void change(Random random) {
        for (int n = 0; n < 150; n++) {
            jobs.add(Job.of(
                            List.of("ada", "bob", "cyd").get(random.nextInt(3)),
                            LocalDate.of(2024, 7, 28)
                                    .plusDays(random.nextInt(125))
                                    .toString())
                    .with("Account", ACCOUNTS.get(random.nextInt(3)))
                    .with("QOS", random.nextBoolean() ? "long" : "normal")
                    .cpus(1 + random.nextInt(64))
                    .gpus(random.nextInt(2))
                    .seconds(1 + random.nextInt(300_000)));
        }
        site.set(
                        "charges.rates",
                        "[{qos: long, cpu-hour: 0.0%d7, gpu-hour: 0}, {cpu-hour: 0.01%d, gpu-hour: 0.6}]"
                                .formatted(random.nextInt(3), random.nextInt(3)))
                .files()
                .jobs(jobs);
        StringBuilder funds = new StringBuilder("account,fund,share\n");
        for (String account : ACCOUNTS) {
            for (int left = 100, share; left > 0; left -= share) {
                share = Math.min(left, 1 + random.nextInt(70));
                funds.append("%s,F%d,%d%%%n".formatted(account, random.nextInt(5), share));
            }
        }
        funds(funds.toString());
    }

    private static Map<String, BigDecimal> sums(List<Map<String, String>> rows, String column) {
        Map<String, BigDecimal> sums = new TreeMap<>();
        rows.forEach(row -> sums.merge(row.get(column), new BigDecimal(row.get("amount")), BigDecimal::add));
        sums.values().removeIf(sum -> sum.signum() == 0);
        assertThat(sums).isNotEmpty();
        return sums;
    }
}
