package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events between two bills. October costs ada 31.00, and November 30.00. */
class SettlementTest extends WithDailySite {
    private SlurmRun jobWorth20(String day) {
        return slurm.add("ada", day(day)).cpus(200);
    }

    private void funds(String rows) {
        centre.site.set("charges.funds", "funds.csv").files().write("funds.csv", "account,fund,share\n" + rows + "\n");
    }

    private void refund(String month, SlurmRun job) {
        centre.site
                .set("charges.adjustments", "adjustments.csv")
                .files()
                .write("adjustments.csv", "month,reason,job\n2024-" + month + ",A node failed," + job.id() + "\n");
    }

    private List<String> lines(String month, String... columns) {
        return files.csv("archive/bills/2024-" + month + "/lines.csv").stream()
                .map(row -> Stream.of(columns).map(row::get).collect(Collectors.joining(" ")))
                .toList();
    }

    @Test
    void aLateRecordIsSettledAtItsOwnMonthsPrice() {
        jobWorth20("10-30").recordedOn(day("11-20"));
        close("11-05").ok();
        centre.site.set("charges.rates", "[{cpu-hour: 0.02}]");

        close("12-05").ok();

        assertThat(lines("11", "kind", "for-month", "amount", "reason"))
                .containsExactly(
                        "usage 2024-11 60.00 ",
                        "correction 2024-10 20.00 Correction of 2024-10: a job's record came late or has changed");
    }

    @Test
    void aJobThatFailsAfterItsMonthIsClosedBecomesFree() {
        centre.site.set("charges.rates", "[{state: NODE_FAIL}, {cpu-hour: 0.01}]");
        slurm.add(new SlurmRun(900, "ada", SlurmRun.midnight(day("10-27"))))
                .cpus(100)
                .hours(300)
                .limitHours(400)
                .endingAs("NODE_FAIL");
        close("11-05").ok();
        assertThat(centre.billed("ada")).isEqualByComparingTo("151.00");

        close("12-05").ok();

        assertThat(centre.billed("ada")).isEqualByComparingTo("61.00");
    }

    @Test
    void aWrongPriceIsCorrectedAfterAPurge() {
        centre.site.set("charges.rates", "[{cpu-hour: 0.10}]");
        close("11-05").ok();
        slurm.purgeEndedBefore(day("10-02"));
        centre.site.set("charges.rates", "[{cpu-hour: 0.01}]");

        close("12-05", "--correct", "2024-10").ok();

        assertThat(centre.billed("ada")).isEqualByComparingTo("61.00");
        assertThat(files.read("archive/bills/2024-11/statements/chem.html"))
                .contains("October 2024: 3,100 CPU-hours were billed at 0.10 and cost 0.01.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRefundGoesToTheFundsThatPaid(boolean isPurged) {
        SlurmRun job = jobWorth20("10-03");
        centre.site.set("charges.rates", "[{partition: cpu, cpu-hour: 0.01}, {cpu-hour: 0.05}]");
        funds("chem,A,75%\nchem,B,25%");
        close("11-05").ok();
        funds("chem,C,");
        if (isPurged) {
            slurm.purgeEndedBefore(day("11-01"));
        } else {
            centre.site.set("clusters.alder", "{rename-partitions: {cpu: standard}}");
        }
        refund("11", job);

        close("12-05").ok();

        assertThat(lines("11", "kind", "fund", "amount"))
                .filteredOn(line -> !line.startsWith("usage"))
                .containsExactly("credit A -15.00", "credit B -5.00");
    }

    @Test
    void aReportNamesTheSponsorOfTheBill() {
        close("11-01").ok();
        centre.people.put("ada", "alan,");

        report("11-02", "--email").ok();

        assertThat(centre.charges("out/charges.csv")).containsOnlyKeys("2024-10 grace ada");
        assertThat(server.mailTo("alan")).isEmpty();
    }

    @Test
    void aMendedSponsorMovesTheChargeWhenTheMonthIsCorrected() {
        report("11-01", "--email").ok();
        close("11-05").ok();
        centre.people.put("ada", "alan,");
        report("11-06", "--email", "--reissue", "--force", "sponsors").ok();

        close("12-05", "--correct", "2024-10").ok();

        assertThat(lines("11", "for-month", "sponsor", "amount"))
                .containsExactlyInAnyOrder("2024-11 alan 30.00", "2024-10 alan 31.00", "2024-10 grace -31.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chem", "science"})
    void aSecondCoordinatorDoesNotReplaceTheSponsor(String coordinated) {
        centre.coordinators.clear();
        centre.coordinators.put(coordinated, "grace");
        report("11-01", "--email").ok();
        centre.coordinators.put(coordinated, "aaron,grace");

        report("12-01", "--email").ok();
        close("12-05").ok();

        assertThat(centre.charges("out/charges.csv")).containsOnlyKeys("2024-11 grace ada");
        assertThat(lines("11", "sponsor")).containsOnly("grace");
        report("12-06", "--force", "sponsors").ok();
        assertThat(files.csv("out/usage.csv"))
                .allMatch(row -> row.get("sponsor").equals("aaron"));
    }

    @Test
    void theCoordinatorOfASubAccountDoesNotTakeOverItsParent() {
        centre.parents.put("club", "chem");
        centre.coordinators.put("club", "aaron");
        slurm.add("bob", day("10-20")).under("club");
        close("11-05").ok();
        centre.coordinators.put("chem", "aaron,grace");

        close("12-05").ok();

        assertThat(lines("11", "sponsor")).containsOnly("grace");
    }

    @Test
    void theReportsNameTheSponsorUnderWhomALateRecordWasSettled() {
        slurm.add("bob", day("10-20")).recordedOn(day("11-20"));
        close("11-05").ok();
        close("12-05").ok();
        centre.people.put("bob", "alan,");

        report("12-06", "--months", 2).ok();

        assertThat(files.csv("out/usage.csv"))
                .extracting(row -> row.get("sponsor"))
                .containsOnly("grace");
    }

    @Test
    void aDeletedAccountsStatementGoesToItsLastSponsor() {
        funds("science,S,");
        close("11-05").ok();
        centre.parents.remove("chem");
        centre.people.remove("grace");

        close("12-05", "--email").ok();

        assertThat(lines("11", "sponsor", "fund")).containsExactly("grace S");
        assertThat(lastMailTo("grace")).contains("30.00 USD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bills/2024-11", ""})
    void aLostBillStopsTheNextOne(String lost) {
        close("11-05").ok();
        centre.site.set("charges.rates", "[{cpu-hour: 0.02}]");
        close("12-05", "--correct", "2024-10").ok();
        Disk.delete(files.file("archive").resolve(lost));
        LocalDate later = LocalDate.of(2025, 1, 5);

        assertThat(centre.run(later, "bill", "--close", "--correct", "2024-10")
                        .expect(3)
                        .err())
                .contains("safeguard state", "2024-11");
        assertThat(centre.run(later, "status", "--check").expect(1).out()).contains("the bill for 2024-11 was closed");

        centre.run(later, "bill", "--close", "--force", "state").ok();
        assertThat(centre.run(later, "status", "--check").out()).doesNotContain("the bill for");
    }

    @ParameterizedTest
    @ValueSource(strings = {"runs/2024-10-03.csv.gz", "runs"})
    void aMonthThatHasLostADayIsNotSettled(String lost) {
        jobWorth20("10-30").recordedOn(day("11-20"));
        close("11-05").ok();
        slurm.purgeEndedBefore(day("10-10"));
        Disk.delete(files.file("archive").resolve(lost));

        assertThat(close("12-05", "--force", "gap,history").ok().err()).contains("this bill does not settle 2024-10");

        assertThat(centre.billed("ada")).isEqualByComparingTo("61.00");
    }

    @Test
    void eachHourIsOnOneBillAfterTheTimeZoneHasChanged() {
        slurm.add(new SlurmRun(900, "bob", SlurmRun.midnight(day("10-31"))))
                .hours(48)
                .cpus(100);
        centre.site.set("site.timezone", "UTC");
        close("11-05").ok();
        centre.site.set("site.timezone", "Asia/Tokyo");

        close("12-05").ok();

        assertThat(centre.billed("bob")).isEqualByComparingTo("48.00");
    }
}
