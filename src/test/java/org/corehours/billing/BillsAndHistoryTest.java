package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bills at a site that has a past: mailed months, purged jobs, renamed clusters and people who have moved. */
class BillsAndHistoryTest extends WithBillingSite {
    private final Job early = job("ada", "phys", "11-03", 4).with("JobID", 41);
    private final Job late = job("ada", "phys", "11-20", 6).with("JobID", 42);
    private final Job december = job("ada", "phys", "12-10", 1);

    @BeforeEach
    void runJobs() {
        site.files().jobs(early, late, december);
    }

    private Outcome report(String type, String start, String end, Object... more) {
        return site.report(
                        LATER,
                        type,
                        "--start=2024-" + start,
                        "--end=2024-" + end,
                        "--out",
                        site.files().file("out"),
                        more)
                .ok();
    }

    private void moveAdaToHal() {
        site.files().write("people.csv", site.files().read("people.csv").replace("Byron,grace", "Byron,hal"));
    }

    @Test
    void closingKeepsTheEnergyOfTheHoursThatItStores() {
        site.set("energy.pue", 1).set("energy.grams-per-kwh", 100).set("energy.source", "Grid");
        site.set("energy.watts", "[{cpu: 1000, gb: 0}]");
        close("11").ok();
        site.files().jobs(december);

        assertThat(report("sponsors", "11-01", "12-31").err()).doesNotContain("without their energy");
        assertThat(site.files().csv("out/energy.csv").get(0).get("kwh")).matches("10(\\.0+)?");
    }

    @Test
    void aBillHasTodaysRatesAlsoForPurgedHours() {
        site.email().ok();
        site.set("charges.rates", "[{cpu-hour: 2}]").files().jobs(late);

        close("11").ok();
        assertThat(lines("hours", "rate", "amount")).containsExactly("10 2 20.00");
    }

    @Test
    void aJobIsRefundedFromABillThatHasPurgedHours() {
        site.email().ok();
        site.set("charges.rates", "[{cpu-hour: 2}]").files().jobs(late);
        adjustments("2024-11,phys,Node failure,,42,");

        close("11").ok();
        assertThat(lines("item", "amount")).containsExactly("cpu 20.00", "job:42 -12.00");
    }

    @Test
    void purgedHoursHaveTodaysPriceForTheirQosOnTheBillAndInARefund() {
        site.set("charges.rates", "[{qos: normal, cpu-hour: 1, gpu-hour: 3}]")
                .files()
                .jobs(early.with("QOS", "normal").gpus(1), late.gpus(1));
        site.email().ok();
        site.set("charges.rates", "[{qos: normal, cpu-hour: 1, gpu-hour: 5}]")
                .files()
                .jobs(late);
        adjustments("2024-11,phys,Node failure,,42,");

        close("11").ok();
        assertThat(lines("item", "amount")).containsExactly("cpu 10.00", "gpu 50.00", "job:42 -36.00");
    }

    @Test
    void aPurgedPartOfAClosedMonthHasTheRatesOfTheBill() {
        Job other = job("bob", "phys", "11-20", 1);
        site.files().jobs(early, other);
        site.email().ok();
        site.set("charges.rates", "[{cpu-hour: 2}]");
        close("11").ok();
        site.set("charges.rates", "[{cpu-hour: 7}]").files().jobs(december);

        report("sponsors", "11-15", "12-31");
        assertThat(rows("out/charges.csv", "month", "netid", "amount"))
                .containsExactly("2024-11 bob 2.00", "2024-12 ada 7.00");
    }

    @Test
    void aCorrectionDoesNotRefundBilledJobsOfAClusterThatTheInputLacks() {
        site.email().ok();
        site.files().jobs(early, late, job("bob", "chem", "11-21", 50).with("Cluster", "birch"));
        close("11").ok();
        site.files().jobs(early, late, december);

        assertThat(close("12", "--correct", "2024-11").ok().err()).contains("the input has no run of birch");
        assertThat(lines("netid", "amount")).containsExactly("ada 1.00");
    }

    @Test
    void aCorrectionDoesNotRefundPurgedJobsIfTheStoreIsLost() {
        close("11").ok();
        Disk.delete(site.files().file("archive/runs"));
        site.files().jobs(late, december);

        assertThat(close("12", "--correct", "2024-11").expect(3).err())
                .contains("the store has lost runs from 2024-11-03");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sponsors", "users", "none"})
    void aCorrectionStaysWithTheSponsorOfItsMonth(String mailing) {
        if (!mailing.equals("none")) {
            report(mailing, "11-01", "11-30", "--email");
        }
        close("11").ok();
        moveAdaToHal();
        site.set("charges.rates", "[{cpu-hour: 2}]");

        close("12", "--correct", "2024-11").ok();
        assertThat(rows("out/totals.csv", "sponsor", "amount")).containsExactly("grace 10.00", "hal 2.00");
    }

    @Test
    void aReportDoesNotShowTheNewSponsorACorrectionOfTheOldSponsorsMonth() {
        funds("account,fund\nphys,007\n");
        site.files().jobs(early, late, december, job("bob", "phys", "12-11", 1));
        site.email().ok();
        close("11").ok();
        moveAdaToHal();
        site.set("charges.rates", "[{cpu-hour: 8.77}]");
        close("12", "--correct", "2024-11").ok();

        report("sponsors", "12-01", "12-31", "--email");
        assertThat(server.mailTo("hal").get(0).prose()).contains("8.77").doesNotContain("77.70");
        assertThat(server.mailTo("grace").get(1).prose()).contains("77.70");
    }

    @Test
    void aRenamedClusterKeepsItsBillItsCreditAndItsCorrections() {
        site.email().ok();
        adjustments("2024-11,phys,Node failure,,42,alder");
        close("11").ok();
        site.set("clusters.oak", "{aliases: [alder]}").set("charges.rates", "[{cluster: oak, cpu-hour: 2}]");

        close("12", "--correct", "2024-11").ok();
        assertThat(lines("cluster")).containsOnly("oak");
        assertThat(rows("out/totals.csv", "amount")).containsExactly("6.00");

        site.files().jobs(early, late, december, Job.of("ada", "2025-01-10").cpus(1));
        Cli.cli()
                .at(LATER)
                .run(
                        "bill",
                        "--correct",
                        "2024-11",
                        "--basepath",
                        site.files().folder(),
                        "--out",
                        site.files().file("out"))
                .ok();
        assertThat(lines("kind", "amount")).containsExactly("usage 2.00");
    }

    @Test
    void theCentresPageAndSendShowAClosedMonthAfterAPurge() {
        site.set("charges.rates", "[{cpu-hour: 3.7}]");
        close("11").ok();
        site.set("charges.rates", "[{cpu-hour: 100}]").files().jobs(december);
        site.files()
                .write("people.csv", "netid,name,sponsor,department\nada,Ada,grace,Physics\ngrace,Grace,,Physics\n");

        report("centre", "11-01", "12-31");
        assertThat(String.join("", site.contents("out").values())).contains("137.00");
        Cli.cli()
                .at(LATER)
                .run(
                        "send",
                        "sponsors",
                        "grace",
                        "--start=2024-11-01",
                        "--end=2024-12-31",
                        "--basepath",
                        site.files().folder())
                .ok();
        assertThat(server.mailTo("grace").get(0).prose()).contains("137.00");
    }

    @Test
    void lateGpuHoursOfAPartlyPurgedMonthAreNotFree() {
        site.set("charges.rates", "[{qos: normal, cpu-hour: 1, gpu-hour: 3}]")
                .files()
                .jobs(early.with("QOS", "normal"), late);
        site.email().ok();
        site.files().jobs(late, job("ada", "phys", "11-21", 2).gpus(1).with("Partition", "cpu"));

        close("11").ok();
        assertThat(lines("item", "amount")).containsExactly("cpu 12.00", "gpu 6.00");
    }

    @Test
    void aJobIsRefundedAtItsBilledPriceAfterItsAccountHasMovedInTheTree() {
        useAccountTree();
        site.set("charges.rates", "[{under: science, cpu-hour: 1}, {cpu-hour: 5}]");
        close("11").ok();
        site.program("sacctmgr", site.files().read("sacctmgr").replace("phys||science", "phys||art"));
        site.email().ok();
        adjustments("2024-12,phys,Node failure,,42,");

        close("12").ok();
        assertThat(lines("item", "amount")).containsExactly("cpu 5.00", "job:42 -6.00");
    }

    @Test
    void aCorrectionAfterAForcedFallAndACreditBillsOnlyWhatHasChanged() {
        site.email().ok();
        late.hours(2);
        site.files().jobs(early, late, december);
        adjustments("2024-11,phys,Node failure,,42,", "2024-11,phys,Outage,-1,,");
        close("11", "--force", "history").ok();
        assertThat(rows("out/totals.csv", "amount")).containsExactly("3.00");
        site.set("charges.rates", "[{cpu-hour: 2}]");

        close("12", "--correct", "2024-11", "--force", "history").ok();
        assertThat(rows("out/totals.csv", "amount")).containsExactly("6.00");
    }
}
