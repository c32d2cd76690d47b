package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Releases;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What people ask after a bill is closed. */
class QuestionsTest extends WithDailySite {
    private SlurmRun large;

    @BeforeEach
    void closeOctober() {
        large = slurm.add("bob", day("10-03")).cpus(200).under("bio");
        centre.site
                .set("charges.funds", "funds.csv")
                .files()
                .write("funds.csv", "account,fund,share\nchem,A,\nbio,A,25%\nbio,B,75%\n");
        close("11-05").ok();
        files.write("funds.csv", "account,fund\nchem,C\nbio,C\n");
        centre.site.set("charges.rates", "[{cpu-hour: 0.02}]");
    }

    private List<Map<String, String>> jobs(Object... more) {
        files.write(
                "jobs.csv", centre.run(day("12-10"), "jobs", "--csv", more).ok().out());
        return files.csv("jobs.csv");
    }

    private static BigDecimal cost(List<Map<String, String>> rows) {
        return rows.stream().map(row -> new BigDecimal(row.get("cost"))).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    @Test
    void theJobsOfAFundAddUpToItsStatementAfterAPurge() {
        slurm.purgeEndedBefore(day("11-01"));
        List<String> october = List.of("--start=2024-10-01", "--end=2024-10-31");

        assertThat(cost(jobs("--fund", "A", october))).isEqualByComparingTo("36.00");
        assertThat(jobs("--fund", "B", october))
                .extracting(row -> row.get("jobid") + " " + row.get("cost") + " " + row.get("currency"))
                .containsExactly(large.id() + " 15.00 USD");
        assertThat(jobs("--fund", "C", october)).isEmpty();
        assertThat(centre.run(day("12-10"), "jobs", "--fund", "B", october).ok().out())
                .contains("paid by B", "bob")
                .doesNotContain("ada");
    }

    @Test
    void anOpenMonthHasTodaysRatesAndFunds() {
        assertThat(cost(jobs("--all", "--months", 2))).isEqualByComparingTo("111.00");
        assertThat(cost(jobs("--fund", "C"))).isEqualByComparingTo("60.00");
    }

    @Test
    void aJobsPageGivesItsCost() {
        assertThat(centre.run(day("12-10"), "jobs", large.id()).ok().out())
                .contains("Cost: 20.00 USD, at the rates of its bill.");
    }

    @Test
    void theClosedBillsAreAddedUpByFundWithoutSacct() {
        close("12-05").ok();
        slurm.forgetCalls();
        Map<String, String> before = centre.site.contents("archive");

        String text = centre.run(
                        day("12-10"), "bill", "--start=2024-10-01", "--end=2024-12-31", "--out", files.file("out"))
                .ok()
                .out();

        assertThat(text)
                .containsPattern("A +36.00 +36.00")
                .containsPattern("All +111.00 +111.00")
                .contains("not billed: Dec 2024");
        assertThat(files.csv("out/totals.csv"))
                .extracting(row -> row.get("statement"))
                .containsExactly("2024-10-001", "2024-10-001", "2024-10-002", "2024-11-001");
        assertThat(files.csv("out/lines.csv")).hasSize(4);
        assertThat(slurm.calls()).isEmpty();
        assertThat(centre.site.contents("archive")).isEqualTo(before);
    }

    @Test
    void aMonthOnNoBillIsMarkedAndHasNoFund() {
        report("12-01", "--months", 2, "--email").ok();

        assertThat(lastMailTo("alan")).contains("Account Fund").doesNotContain("not billed");
        assertThat(lastMailTo("grace")).contains("Nov 2024: not billed").doesNotContain("chem C");
    }

    @Test
    void theTableOfFundsAddsUpToTheChargesWhileAMonthIsOnNoBill() {
        slurm.add("bob", day("11-03")).cpus(100).under("bio");

        report("12-01", "--months", 2, "--email").ok();

        assertThat(lastMailTo("alan")).contains("CHARGES: 40.00 USD", "bio A 5.00 bio B 15.00 bio not billed 20.00");
    }

    @Test
    void theTotalOfTheLastReleasesTemplateHasTheMonthsOnNoBill() throws IOException {
        files.write(
                        "templates/funds.txt",
                        Files.readString(Releases.COPIES.resolve("1.2.0-templates/funds.txt")) + "Ours.\n")
                .write("adjustments.csv", "month,account,reason,amount\n2024-11,chem,Outage,-7\n");
        centre.site.set("mail.templates", "templates").set("charges.adjustments", "adjustments.csv");
        close("12-05").ok();

        centre.run(LocalDate.of(2025, 1, 1), "report", "sponsors", "--months", 2, "--email")
                .ok();

        assertThat(lastMailTo("grace")).contains("CHARGES: 122.00 USD", "With those, the total is 115.00 USD");
    }

    @Test
    void theCentresPageIncludesCreditsAndCorrections() {
        centre.site
                .set("charges.adjustments", "adjustments.csv")
                .files()
                .write("adjustments.csv", "month,account,reason,amount\n2024-11,chem,Outage,-7\n");
        close("12-05", "--correct", "2024-10").ok();

        centre.run(LocalDate.of(2025, 1, 2), "report", "centre", "--months", 3, "--out", files.file("out"))
                .ok();

        assertThat(files.read("out/centre.html"))
                .contains(
                        "come to 217.00 USD, with credits and corrections of 44.00 USD",
                        "Dec 2024: not billed, so 62.00 USD",
                        "<td>177.00</td>");
    }
}
