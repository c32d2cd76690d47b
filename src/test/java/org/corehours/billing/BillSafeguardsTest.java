package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.platform.Disk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BillSafeguardsTest extends WithBillingSite {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{qos: urgent, cpu-hour: 2}|1", "{qos: urgent, cpu-hour: 2, gpu-hour: 0}|0", "{qos: urgent}|0"})
    void gpusAreFreeOnlyWhereTheRateSaysSo(String rate, int obstacles) {
        site.set("charges.rates", "[" + rate + ", {cpu-hour: 1, gpu-hour: 3}]")
                .files()
                .jobs(job("ada", "phys", "11-03", 4).with("QOS", "urgent").gpus(1));

        assertThat(drafts.draft("11").obstacles())
                .hasSize(obstacles)
                .allMatch(each -> each.kind() == Obstacle.Kind.UNPRICED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{cpu-hour: 1, gpu-hour: 3}|1", "{cpu-hour: 1}|0", "{billing-hour: 1, gpu-hour: 3}|0"})
    void shardsNeedAPriceWhereGpusHaveOne(String rate, int obstacles) {
        site.set("charges.rates", "[" + rate + "]").files().jobs(job("ada", "phys", "11-03", 4));
        site.files()
                .write("jobs.psv", site.files().read("jobs.psv").replace("cpu=1,", "billing=2,cpu=1,gres/shard=2,"));

        assertThat(drafts.draft("11").obstacles())
                .hasSize(obstacles)
                .allMatch(each -> each.reason().contains("GPU shards or MPS"));
    }

    @ParameterizedTest
    @CsvSource({"11-20, 3", "10-20, 0"})
    void aRecordOfTheMonthMustBeReadable(String day, int exit) {
        site.set("safeguards.max-rejected", 0.9)
                .files()
                .jobs(job("ada", "phys", "11-03", 4), job("bob", "phys", day, 4).cpus(7));
        site.files().write("jobs.psv", site.files().read("jobs.psv").replace("cpu=7", "cpu=many"));

        assertThat(close("11").expect(exit).err().contains("safeguard rejected"))
                .isEqualTo(exit == 3);
        close("11", "--force", "rejected").ok();
    }

    @Test
    void aMisspeltAccountRefusesOnlyWhileAnAccountHasNoFund() {
        site.files().jobs(job("ada", "phys", "11-03", 4));
        funds("account,fund\nphis,007\n");
        assertThat(close("11").expect(3).err()).contains("safeguard funds", "no fund pays for phys", "phis");

        funds("account,fund\nphis,007\nphys,008\n");
        close("11").ok();
    }

    @Test
    void aFundThatHasLostItsZerosRefuses() {
        site.files()
                .jobs(job("ada", "phys", "10-03", 4), job("ada", "phys", "11-03", 4), job("ada", "phys", "12-03", 4));
        funds("account,fund\nphys,007\n");
        close("10").ok();
        funds("account,fund\nphys,7\n");

        assertThat(close("11").expect(3).err()).contains("safeguard funds", "7 (was 007)");
        close("11", "--force", "funds").ok();
        close("12").ok();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anErrorInTheFundsOrTheAdjustmentsStopsOnlyTheBill(boolean areFilesGone) {
        site.files().jobs(job("ada", "phys", "11-03", 4));
        funds("account,fund,share,until\nphys,A,50%,2024-10\nphys,B,50%,\n");
        adjustments("soon,phys,Why,-1,,");
        if (areFilesGone) {
            Disk.delete(site.files().file("funds.csv"));
            Disk.delete(site.files().file("adjustments.csv"));
        }

        close("11").expect(2);
        assertThat(site.email().ok().err()).contains("funds.csv");

        assertThat(server.mailTo("grace").get(0).prose()).contains("4.00");
    }
}
