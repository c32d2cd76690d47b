package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailSizeTest {
    /** Gmail cuts off an HTML part at 102 kB. */
    @ParameterizedTest
    @CsvSource({"200, 3", "2, 1500", "200, 200"})
    void aSponsorsHtmlStaysUnder100kB(int clusters, int members, @TempDir Path folder) {
        Site site = new Site(folder)
                .jobs(IntStream.range(0, 3 * Math.max(clusters, members))
                        .mapToObj(n -> Job.of(
                                        "member" + n % members,
                                        "2026-" + List.of("09", "10", "11").get(n % 3) + "-05")
                                .with("Cluster", "cluster" + n % clusters)
                                .hours(100)
                                .gpus(2)
                                .measured(0.1, 0.1, 5, 0))
                        .toList())
                .write(
                        "allocations.csv",
                        IntStream.range(0, clusters)
                                .mapToObj(n -> "phys,gpu-hours,9000,2026-09-01,2027-06-30,cluster" + n + "\n")
                                .collect(Collectors.joining("", "account,resource,amount,start,end,cluster\n", "")))
                .settings(
                        "people: {accounts: {phys: grace}}\nallocations: {file: allocations.csv}\ncharges: {currency: USD, rates: [{cpu-hour: 0.01}]}\n");
        site.report("sponsors", "--months=3").ok();
        assertThat(site.read("out/reports/grace.html"))
                .hasSizeBetween(10_000, 90_000)
                .containsPattern("(The attached CSV file has|Not shown:) \\d+ more[,.]");
    }
}
