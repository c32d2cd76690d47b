package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Map;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Credits and extra charges, while the people and accounts that they name change. */
class AmountsAcrossMonthsTest extends WithDailySite {
    @BeforeEach
    void bobWorksInOctober() {
        slurm.add("bob", day("10-03")).under("bio");
        centre.site.set("charges.adjustments", "adjustments.csv");
    }

    private void adjustments(String rows) {
        files.write("adjustments.csv", "month,account,reason,amount,job\n" + rows + "\n");
    }

    private void funds(String rows) {
        centre.site.set("charges.funds", "funds.csv");
        files.write("funds.csv", "account,fund,email,until\n" + rows + "\n");
    }

    @Test
    void aRefundOutlastsANewNameOfItsUser() {
        SlurmRun refunded = slurm.add("cyd", day("10-04")).cpus(500);
        adjustments("2024-10,,A node failed,," + refunded.id());
        close("11-05").ok();
        refunded.ownedBy("cyd2");

        close("12-05").ok();

        assertThat(centre.billed("cyd").add(centre.billed("cyd2"))).isEqualByComparingTo("0");
        assertThat(files.read("archive/bills/2024-11/lines.csv")).contains("cyd2");
    }

    @Test
    void aFeeOfAnAccountWithoutJobsFollowsItsSponsor() {
        adjustments("2024-10,bio,Storage,5,\n2024-11,bio,Storage,5,");
        close("11-05").ok();
        centre.coordinators.put("bio", "marie");

        close("12-05").ok();

        assertThat(files.csv("archive/bills/2024-11/totals.csv"))
                .extracting(row -> row.get("fund") + " " + row.get("sponsor"))
                .containsExactly("bio marie", "chem grace");
    }

    @Test
    void aCreditFollowsTheCorrectedSponsorOfItsAccountsLastHours() {
        centre.site.set("people.sources", "[file]");
        centre.people.putAll(Map.of("ada", "grace,", "bob", "grace,"));
        adjustments("2024-11,bio,An outage in October,-1,");
        close("11-05").ok();
        centre.people.put("bob", "alan,");
        report("11-06", "--email", "--force=sponsors").ok();

        close("12-05", "--correct=2024-10").ok();

        assertThat(files.csv("archive/bills/2024-11/lines.csv"))
                .filteredOn(line -> line.get("item").equals("adjustment"))
                .extracting(line -> line.get("sponsor"))
                .containsExactly("alan");
    }

    @Test
    void aCreditLooksPastAMonthWhoseHoursWereTakenBack() {
        centre.site.set("people.sources", "[file]");
        centre.people.putAll(Map.of("ada", "grace,", "bob", "alan,"));
        SlurmRun misplaced = slurm.add("bob", day("11-10")).under("bio");
        adjustments("2024-12,bio,An outage,-1,");
        close("11-05").ok();
        close("12-05").ok();
        misplaced.under("chem");

        centre.run(LocalDate.of(2025, 1, 5), "bill", "--close", "--force=gap").ok();

        assertThat(files.csv("archive/bills/2024-12/lines.csv"))
                .filteredOn(line -> line.get("item").equals("adjustment"))
                .extracting(line -> line.get("sponsor"))
                .containsExactly("alan");
    }

    @Test
    void theDigestHasTheFeeOfASponsorWithoutJobs() {
        adjustments("2024-11,bio,Storage,5,\n2024-11,chem,An outage,-2,");
        close("11-05").ok();
        centre.coordinators.put("bio", "marie");
        close("12-05").ok();

        report("12-05").ok();

        assertThat(files.read("out/digest.txt").replaceAll("\\s+", " ")).contains("the total is 33.00 USD");
    }

    @Test
    void theDigestHasTheCreditsOfAnAccountWithoutASponsor() {
        slurm.add("cyd", day("10-04")).under("guests").cpus(100);
        adjustments("2024-10,guests,An outage,-3,");
        close("11-05").ok();

        report("11-05").ok();

        assertThat(files.read("out/digest.txt").replaceAll("\\s+", " ")).contains("the total is 39.00 USD");
    }

    @Test
    void aCreditOfADeletedAccountReachesTheAddressOfItsParentsFund() {
        funds("science,S,grants@example.edu,");
        adjustments("2024-11,bio,An outage in October,-1,");
        close("11-05").ok();
        centre.parents.remove("bio");
        centre.coordinators.remove("bio");

        close("12-05", "--email").ok();

        assertThat(lastMailTo("grants")).contains("29.00");
    }

    @Test
    void aMonthBetweenTwoBillsGetsAWarning() {
        adjustments("");
        close("11-05").ok();

        assertThat(centre.run(LocalDate.of(2025, 1, 5), "bill").ok().err()).contains("2024-11, was not closed");
    }

    @Test
    void aCreditThatNoFundCoversGetsAWarning() {
        funds("chem,C,,\nbio,B,,2024-10");
        adjustments("2024-11,bio,An outage in October,-1,");
        close("11-05").ok();

        assertThat(close("12-05").ok().err()).contains("no fund in 2024-11 for bio");
    }
}
