package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.testing.Job;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorrectionsTest extends WithBillingSite {
    private final List<Job> jobs = new ArrayList<>(List.of(
            job("ada", "phys", "10-02", 5),
            job("bob", "phys", "10-20", 7),
            job("ada", "phys", "11-10", 1),
            job("ada", "phys", "12-10", 1)));

    @BeforeEach
    void closeOctober() {
        site.files().jobs(jobs);
        close("10").ok();
    }

    private List<String> corrections() {
        return lines("kind", "month", "for-month", "netid", "fund", "hours", "amount").stream()
                .filter(line -> line.startsWith("correction "))
                .map(line -> line.substring(11))
                .toList();
    }

    @Test
    void aLateRecordIsBilledOnceEvenIfItIsCorrectedTwice() {
        jobs.add(job("ada", "phys", "10-25", 2));
        site.files().jobs(jobs);
        site.run("bill", "--close", "--correct", "2024-10", "--out", out()).ok();
        assertThat(corrections()).containsExactly("2024-11 2024-10 ada phys 2 2.00");
        close("12", "--correct", "2024-10,2024-11").ok();
        assertThat(corrections()).isEmpty();
    }

    @Test
    void aChangedFundMovesTheMoney() {
        funds("account,fund\nphys,007\n");
        bill("11", "--correct", "2024-10").ok();
        assertThat(corrections())
                .containsExactlyInAnyOrder(
                        "2024-11 2024-10 ada 007 5 5.00",
                        "2024-11 2024-10 ada phys -5 -5.00",
                        "2024-11 2024-10 bob 007 7 7.00",
                        "2024-11 2024-10 bob phys -7 -7.00");
        assertThat(rows("out/totals.csv", "fund", "amount")).containsExactly("007 13.00", "phys -12.00");
    }

    @Test
    void aRecordThatHasShrunkIsRefundedOnceThatIsForced() {
        jobs.get(1).hours(1);
        site.files().jobs(jobs);
        assertThat(close("11", "--correct", "2024-10").expect(3).err())
                .contains("safeguard history", "2024-10-15 to 2024-10-31");
        close("11", "--correct", "2024-10", "--force", "history").ok();
        assertThat(corrections()).containsExactly("2024-11 2024-10 bob phys -6 -6.00");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aMonthThatSlurmHasPurgedInPartOrWholeIsCorrectedFromTheStore(int purged) {
        site.set("charges.rates", "[{cpu-hour: 2}]").files().jobs(jobs.subList(purged, jobs.size()));
        close("11", "--correct", "2024-10").ok();

        assertThat(rows("out/totals.csv", "amount"))
                .as("November, and October once more")
                .containsExactly("14.00");
    }

    @Test
    void aMonthThatNeitherSlurmNorTheStoreHasCannotBeCorrected() {
        Disk.delete(site.files().file("archive/runs"));
        site.files().jobs(jobs.subList(2, jobs.size()));

        assertThat(close("11", "--correct", "2024-10", "--force", "gap,history")
                        .expect(3)
                        .err())
                .contains("the store has lost runs from 2024-10-");
    }

    @Test
    void onlyAnEarlierClosedMonthCanBeCorrected() {
        assertThat(bill("11", "--correct", "2024-09").expect(2).err()).contains("2024-09 is not closed");
        assertThat(bill("11", "--correct", "2024-11").expect(2).err()).contains("a month before");
    }

    @Test
    void aCorrectionThatPricesHoursLeavesNoneWithoutAPrice() {
        site.set("charges.rates", "[{account: phys, from: 2024-12-01, cpu-hour: 1}]");
        close("11", "--force", "unpriced").ok();
        site.set("charges.rates", "[{cpu-hour: 1}]");

        assertThat(bill("12", "--correct", "2024-11").ok().out()).doesNotContain("no price", "no rate");
        assertThat(corrections()).containsExactly("2024-12 2024-11 ada phys -1", "2024-12 2024-11 ada phys 1 1.00");
    }
}
