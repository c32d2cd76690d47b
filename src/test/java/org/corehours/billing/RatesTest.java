package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RatesTest extends WithBillingSite {
    private static final String NEVER_APPLIES = "rate 2 \\{.*} can never apply, because rate 1";

    private List<String> faultsOfRates() {
        return new RateReview(drafts.today().tariff(), new KnownNames(List.of(), List.of())).faults();
    }

    private Outcome report() {
        return site.report(MailingSite.DUE, "sponsors", "--out", out()).ok();
    }

    @Test
    void aRateSelectsByQosAndOnlyThoseLinesNameIt() {
        site.set("charges.rates", "[{qos: Long, cpu-hour: 5}, {cpu-hour: 1}]")
                .files()
                .jobs(
                        job("ada", "phys", "11-03", 2).with("QOS", "long"),
                        job("ada", "phys", "11-20", 3),
                        job("ada", "phys", "11-04", 4).with("QOS", "short"));
        bill("11").ok();
        assertThat(lines("hours", "amount", "qos")).containsExactly("7 7.00", "2 10.00 long");
    }

    @Test
    void aRateSelectsByStateWhoeverCancelled() {
        site.set("charges.rates", "[{state: node_fail}, {state: CANCELLED, cpu-hour: 0.5}, {cpu-hour: 1}]")
                .files()
                .jobs(
                        job("ada", "phys", "11-03", 2).with("State", "NODE_FAIL"),
                        job("ada", "phys", "11-04", 4).with("State", "CANCELLED by 7"),
                        job("ada", "phys", "11-05", 8));
        drafts.preview("11");
        assertThat(lines("hours", "amount")).containsExactly("2 0.00", "4 2.00", "8 8.00");
    }

    @Test
    void aMisspeltStateIsAnErrorInTheSettings() {
        site.set("charges.rates", "[{state: NODEFAIL}]");
        assertThat(drafts.errorIn("11")).contains("site.yml:", "NODE_FAIL");
    }

    @Test
    void anExportWithoutQosWarnsInAReportAndRefusesABill() {
        site.set("charges.rates", "[{partition: gpu, qos: long, cpu-hour: 5}, {cpu-hour: 1}]")
                .files()
                .jobs(job("ada", "phys", "11-03", 2).with("Partition", "gpu"), job("ada", "phys", "11-04", 3));
        assertThat(report().err()).contains("needs each job's QOS");
        assertThat(rows("out/charges.csv", "partition", "amount")).containsExactly("cpu 3.00", "gpu");
        assertThat(close("11").expect(3).err()).contains("safeguard unpriced");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{cpu-hour: 1}, {from: 2024-11-01, cpu-hour: 2}, {from: 2024-12-01, cpu-hour: 3}]",
                "[{from: 2024-12-01, cpu-hour: 3}, {from: 2024-11-01, cpu-hour: 2}, {cpu-hour: 1}]",
                "[{from: 2024-11-01, cpu-hour: 2}, {cpu-hour: 1}, {from: 2024-12-01, cpu-hour: 3}]"
            })
    void theLatestRateThatHasBegunAppliesInAnyOrder(String rates) {
        site.set("charges.rates", rates)
                .files()
                .jobs(job("ada", "phys", "10-03", 1), job("ada", "phys", "11-03", 1), job("ada", "phys", "12-03", 1));
        assertThat(faultsOfRates()).isEmpty();
        assertThat(Stream.of("10", "11", "12")
                        .map(month -> drafts.close(month).bill().total().toString()))
                .containsExactly("1.00", "2.00", "3.00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{cpu-hour: 1}, {partition: cpu, cpu-hour: 2}]",
                "[{cpu-hour: 1}, {cpu-hour: 2}]",
                "[{under: phys, cpu-hour: 1}, {account: phys, from: 2024-01-01, cpu-hour: 2}]"
            })
    void aRateThatCanNeverApplyIsAFault(String rates) {
        site.set("charges.rates", rates).files().jobs(job("ada", "phys", "11-03", 1));
        assertThat(faultsOfRates()).last().asString().containsPattern(NEVER_APPLIES);
        assertThat(drafts.close("11").bill().total()).hasToString("1.00");
    }

    @Test
    void aFaultIsNamedAndRefusesABill() {
        site.set("charges.rates", "[{cpu-hour: 1}, {partition: cpu, cpu-hour: 2}]")
                .set("mail.admins", "[staff@example.edu]")
                .files()
                .jobs(job("ada", "phys", "11-03", 1));
        assertThat(site.email().err()).containsPattern(NEVER_APPLIES);
        assertThat(server.mailTo("staff").get(0).prose()).contains("can never apply");
        assertThat(site.run("check").out()).contains("can never apply");
        assertThat(close("11").expect(3).err()).contains("--force rates");
        close("11", "--force", "rates").ok();
        assertThat(lines("amount")).containsExactly("1.00");
    }

    @Test
    void anUnknownNameIsNamedWithTheNearestRealOne() {
        site.set("charges.rates", "[{cluster: aldr}, {partition: cpuu}, {qos: lng}, {account: phis}, {cpu-hour: 1}]")
                .files()
                .jobs(
                        job("ada", "phys", "11-03", 1).with("QOS", "long"),
                        job("cyd", "chem", "11-03", 1).with("Partition", "bigmem"));
        assertThat(bill("11")
                        .ok()
                        .err()
                        .lines()
                        .filter(line -> line.contains("nearest"))
                        .map(line -> line.replaceAll(".* ", "")))
                .containsExactly("alder", "cpu", "long", "phys");
    }

    @Test
    void underSelectsAnAccountWithAllBelowIt() {
        useAccountTree();
        site.set("charges.rates", "[{account: science, cpu-hour: 9}, {under: science, cpu-hour: 2}, {cpu-hour: 1}]")
                .files()
                .jobs(job("ada", "phys", "11-03", 1), job("ada", "science", "11-03", 1), job("cyd", "art", "11-03", 1));
        close("11").ok();
        assertThat(lines("account", "amount")).containsExactly("phys 2.00", "science 9.00", "art 1.00");
    }

    @Test
    void anAllocationOfOneQosKeepsItsUseAfterSlurmHasPurgedTheJobs() {
        site.set("allocations.file", "allocations.csv")
                .files()
                .write(
                        "allocations.csv",
                        "account,resource,amount,start,end,qos\nphys,cpu-hours,100,2024-10-01,2025-09-30,urgent\nphys,cpu-hours,100,2024-10-01,2025-09-30,\n")
                .jobs(job("ada", "phys", "10-03", 2).with("QOS", "urgent"), job("ada", "phys", "10-20", 30));
        site.report(MailingSite.DUE, "sponsors", "--archive", "--start=2024-10-01", "--end=2024-10-31")
                .ok();
        site.files().jobs(job("ada", "phys", "11-03", 4).with("QOS", "urgent"), job("ada", "phys", "11-20", 50));
        assertThat(report().err()).doesNotContain("overlap");
        assertThat(rows("out/allocation-use.csv", "used-hours", "qos", "not-on-record"))
                .containsExactly("6 urgent", "86");
    }

    @Test
    void anAllocationOfOneQosIsALowerBoundWhereTheRecordHasNoQos() {
        site.set("allocations.file", "allocations.csv")
                .files()
                .write(
                        "allocations.csv",
                        "account,resource,amount,start,end,qos\nphys,cpu-hours,100,2024-11-01,2025-09-30,urgent\n")
                .jobs(job("ada", "phys", "11-03", 2), job("ada", "phys", "11-20", 2));
        report();
        assertThat(rows("out/allocation-use.csv", "not-on-record")).containsExactly("2024-11-01 to 2024-11-30");
    }
}
