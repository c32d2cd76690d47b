package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.corehours.testing.Job;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CreditsTest extends WithBillingSite {
    private final List<Job> jobs = new ArrayList<>(List.of(
            job("ada", "phys", "10-31", 24).with("JobID", 41),
            job("ada", "phys", "10-03", 5).with("JobID", 42),
            job("bob", "phys", "11-10", 3).with("JobID", "43_1"),
            job("bob", "phys", "11-11", 4).with("JobID", "43_2"),
            job("bob", "phys", "11-29", 6).with("JobID", 430),
            job("cyd", "chem", "12-10", 1).with("JobID", 44)));

    @BeforeEach
    void runJobs() {
        site.files().jobs(jobs);
    }

    private List<String> credits() {
        return lines("kind", "item", "for-month", "fund", "amount").stream()
                .filter(line -> line.startsWith("credit "))
                .map(line -> line.substring(7))
                .toList();
    }

    @Test
    void anAmountIsSharedLikeTheAccountsUsage() {
        funds("account,fund,share\nphys,A,50%\nphys,B,50%\n");
        adjustments("2024-11,phys,Outage,-10.01,,", "2024-11,phys,Storage,5,,", "2024-12,phys,Later,-1,,");
        close("11").ok();
        assertThat(credits())
                .containsExactly(
                        "adjustment 2024-11 A -5.01",
                        "adjustment 2024-11 B -5.00",
                        "adjustment 2024-11 A 2.50",
                        "adjustment 2024-11 B 2.50");
        assertThat(rows("out/totals.csv", "fund", "sponsor", "amount")).containsExactly("A grace 8.99", "B grace 9.00");
        close("12").ok();
    }

    @Test
    void aJobIsCreditedAtTheRatesAndToTheFundsOfEachOfItsMonths() {
        funds("account,fund\nphys,OLD\n");
        drafts.close("10");
        funds("account,fund\nphys,NEW\n");
        site.set("charges.rates", "[{cpu-hour: 2}]");
        adjustments("2024-11,phys,Node failure,,41,");
        drafts.close("11");
        assertThat(credits()).containsExactly("job:41 2024-10 OLD -14.00", "job:41 2024-11 NEW -20.00");
    }

    @Test
    void aJobIsCreditedOnlyOnce() {
        adjustments("2024-11,phys,Array,,43,", "2024-11,phys,Task,,43_2,alder", "2024-12,phys,Again,,43_1,");
        assertThat(close("11").ok().err()).contains("adjustments.csv:3: the job 43_2 has been credited already");
        assertThat(credits()).containsExactly("job:43_1 2024-11 phys -3.00", "job:43_2 2024-11 phys -4.00");
        assertThat(close("12").ok().err()).contains("adjustments.csv:4: the job 43_1 has been credited already");
        assertThat(credits()).isEmpty();
        bill("12").ok();
    }

    @Test
    void aJobThatRanOnIsCreditedOnTheNextBillToo() {
        adjustments("2024-10,phys,Node failure,,41,");
        drafts.close("10");
        assertThat(credits()).containsExactly("job:41 2024-10 phys -14.00");
        drafts.close("11");
        assertThat(credits()).containsExactly("job:41 2024-11 phys -10.00");
    }

    @Test
    void aCreditedJobStaysFreeWhenItsMonthIsCorrected() {
        adjustments("2024-10,phys,Mistake,,42,");
        drafts.close("10");
        site.set("charges.rates", "[{cpu-hour: 3}]");
        drafts.close("11", "10");
        assertThat(credits()).containsExactly("job:42 2024-10 phys -10.00");
    }

    @Test
    void aRowForAClosedMonthMustMove() {
        adjustments("2024-10,phys,Outage,-1,,");
        close("10").ok();
        adjustments("2024-10,phys,Reworded,-1.00,,", "2024-10,phys,Late,-1,,", "2024-10,phys,Late,,42,");
        assertThat(close("11").expect(2).err())
                .contains(
                        "adjustments.csv:3: the bill for 2024-10 was closed without this row; move it to the next month, 2024-11",
                        "adjustments.csv:4")
                .doesNotContain("adjustments.csv:2");
        bill("10").expect(2);
        assertThat(close("10").ok().err()).contains("move it to the next month");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2024-11,phys,Why,,99,|the store has no job 99",
                "2024-11,chem,Why,,430,|ran under the account phys",
                "2024-11,phys,Why,,42,|the store has no job 42 that ran in 2024-11 or in a closed month",
                "2024-11,phis,Why,-1,,|the nearest real name is phys",
                "2024-11,phys,Why,-1,430,|either an amount or a job",
                "2024-11,phys,Why,-0.005,,|more decimals",
                "2024-11,phys,,-1,,|reason",
                "soon,phys,Why,-1,,|the month \"soon\""
            })
    void aBadRowIsNamed(String row, String error) {
        adjustments(row);
        assertThat(drafts.errorIn("11")).contains("adjustments.csv:2: ", error);
    }

    @Test
    void anIdOnTwoClustersNeedsItsCluster() {
        jobs.add(job("bob", "phys", "11-05", 9).with("JobID", 430).with("Cluster", "birch"));
        site.files().jobs(jobs);
        adjustments("2024-11,phys,Why,,430,");
        assertThat(drafts.errorIn("11")).contains("give the cluster");
        adjustments("2024-11,phys,Why,,430,birch");
        drafts.preview("11");
        assertThat(credits()).containsExactly("job:430 2024-11 phys -9.00");
    }

    @ParameterizedTest
    @CsvSource({"USD, 0.004, -0.30, -0.10", "USD, 0.006, -0.45, -0.15", "JPY, 0.4, -30, -10"})
    void anArrayOfCheapTasksIsRoundedAsAWhole(String currency, String rate, BigDecimal first, BigDecimal second) {
        IntStream.range(0, 100)
                .forEach(task -> jobs.add(job("bob", "phys", "11-12", 1).with("JobID", "50_" + task)));
        site.set("charges.currency", currency)
                .set("charges.rates", "[{cpu-hour: " + rate + "}]")
                .files()
                .jobs(jobs);
        funds("account,fund,share\nphys,A,75%\nphys,B,25%\n");
        adjustments("2024-11,phys,Bad node,,50,");
        drafts.preview("11");

        assertThat(credits().stream()
                        .map(line -> line.split(" "))
                        .collect(Collectors.toMap(
                                cells -> cells[2], cells -> new BigDecimal(cells[3]), BigDecimal::add)))
                .isEqualTo(Map.of("A", first, "B", second));
    }

    @Test
    void theTasksOfACreditedArrayThatStartInTheNextMonthAreCreditedToo() {
        jobs.add(job("bob", "phys", "12-02", 7).with("JobID", "43_3"));
        jobs.add(job("bob", "phys", "11-02", 1).with("JobID", "51_1"));
        jobs.add(job("bob", "phys", "12-02", 2).with("JobID", "51_2"));
        site.files().jobs(jobs);
        adjustments("2024-11,phys,Array,,43,", "2024-11,phys,One task,,51_1,");
        drafts.close("11");
        drafts.close("12");

        assertThat(credits()).containsExactly("job:43_3 2024-12 phys -7.00");
    }

    @Test
    void aNewRowCreditsTheRunThatAnEarlierRowDidNotReach() {
        jobs.add(job("ada", "phys", "09-03", 2).with("JobID", 430));
        jobs.set(4, job("ada", "phys", "11-29", 6).with("JobID", 430));
        site.files().jobs(jobs);
        adjustments("2024-09,phys,First run,,430,", "2024-12,phys,Second run,,430,");
        List.of("09", "10", "11", "12").forEach(drafts::close);

        assertThat(credits()).containsExactly("job:430 2024-11 phys -6.00");
    }

    @Test
    void aJobThatHasBecomeFreeIsNotRefundedAsWell() {
        site.set("charges.rates", "[{state: NODE_FAIL}, {cpu-hour: 1}]");
        jobs.add(job("ada", "phys", "10-05", 30).with("State", "NODE_FAIL"));
        jobs.get(0).with("State", "RUNNING");
        site.files().jobs(jobs);
        drafts.close("10");
        jobs.get(0).with("State", "NODE_FAIL");
        site.files().jobs(jobs);
        adjustments("2024-11,phys,Node failure,,41,");
        drafts.close("11");
        assertThat(credits()).containsExactly("job:41 2024-10 phys 0.00", "job:41 2024-11 phys 0.00");
        assertThat(lines("kind", "amount")).contains("correction -14.00");
    }

    @Test
    void aJobThatNoLineHoldsIsNotCreditedInSilence() {
        jobs.add(job("ada", "phys", "11-05", 0).with("JobID", 52));
        site.files().jobs(jobs);
        adjustments("2024-11,phys,No hours,,52,");

        assertThat(drafts.errorIn("11")).contains("the job 52 is on no bill");
    }

    @Test
    void aCreditedJobThatSlurmHasPurgedDoesNotStopTheNextBill() {
        adjustments("2024-10,phys,Mistake,,42,");
        close("10").ok();
        site.program(
                "sacct",
                "cd \"$(dirname \"$0\")\"; case \"$*\" in *' -j '*) head -1 jobs.psv;; *) cat jobs.psv;; esac");

        site.run("bill", "--close", "--out", site.files().file("out")).ok();
        assertThat(credits()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(1,250.50)", "\u22121250.50", "1250.50-", "-1250,5", "($1,250.50)", "-1.250,50 USD"})
    void aCreditMayBeWrittenAsAccountantsWriteIt(String amount) {
        adjustments("2024-11,phys,Outage,\"" + amount + "\",,");
        drafts.preview("11");
        assertThat(credits()).containsExactly("adjustment 2024-11 phys -1250.50");
    }

    @Test
    void aJobsCreditIsShownBesideItsChargeIfItsOwnerMovesAfterClosing() {
        adjustments("2024-11,phys,Node failure,,430,");
        close("11").ok();
        site.files().write("people.csv", "netid,sponsor\nada,grace\nbob,hal\ngrace,\nhal,\n");
        site.email().ok();
        assertThat(server.mailTo("grace").get(0).prose()).contains("-6.00 USD", "17.00 USD");
        assertThat(server.mailTo("hal")).isEmpty();
    }

    @Test
    void aStatementNamesTheClustersIfThereAreSeveral() {
        jobs.add(job("bob", "phys", "11-05", 9).with("Cluster", "birch"));
        site.files().jobs(jobs);
        bill("11").ok();
        assertThat(site.files().read("out/statements/phys.html")).contains("CPU-hours on alder", "CPU-hours on birch");
    }
}
