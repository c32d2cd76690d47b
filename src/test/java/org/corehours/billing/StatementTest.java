package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StatementTest extends WithBillingSite {
    private String statement() {
        bill("11").ok();
        return site.contents("out").entrySet().stream()
                .filter(file -> file.getKey().endsWith(".html"))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining())
                .replaceAll("(<[^>]*>|\\s)+", " ");
    }

    @Test
    void rowsAtDifferentRatesNameTheirClusters() {
        site.set("charges.rates", "[{cluster: birch, cpu-hour: 5}, {cpu-hour: 1}]")
                .files()
                .jobs(job("ada", "phys", "11-03", 2).with("Cluster", "birch"), job("ada", "phys", "11-04", 3));
        assertThat(statement()).contains("CPU-hours on alder 3.000 1 3.00", "CPU-hours on birch 2.000 5 10.00");
    }

    @Test
    void rowsAtDifferentRatesOnOneClusterNameTheirPartitions() {
        site.set("charges.rates", "[{partition: bigmem, cpu-hour: 5}, {cpu-hour: 1}]")
                .files()
                .jobs(
                        job("ada", "phys", "11-03", 2).with("Partition", "bigmem"),
                        job("ada", "phys", "11-04", 3),
                        job("ada", "phys", "11-05", 4).with("Partition", "short"),
                        job("bob", "phys", "11-06", 6));
        assertThat(statement())
                .contains(
                        "CPU-hours in bigmem 2.000 5 10.00",
                        "CPU-hours in cpu, short 7.000 1 7.00",
                        "bob CPU-hours 6.000");
    }

    @Test
    void theDigestCountsStatements() {
        site.set("mail.admins", "[staff@example.edu]").files().jobs(job("ada", "phys", "11-03", 2));
        close("11", "--email").ok();
        assertThat(server.mailTo("staff").get(0).prose())
                .contains("Statements sent: 1")
                .doesNotContain("Reports");
    }
}
