package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.corehours.testing.Job;
import org.corehours.testing.MockSacct;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The days before its period that a command lists. */
class BackfillTest extends WithDailySite {

    @BeforeEach
    void beginInJuly() {
        centre.daily("ada", "chem", "alder", "07-01", "09-30");
    }

    @Test
    void theFirstCommandThatStoresListsTheYearBeforeItWithoutSteps() {
        String year = "2023-11-01 to 2024-11-30";
        report("12-01").ok();
        assertThat(slurm.daysListed()).containsExactly(year);

        slurm.forgetCalls();
        report("12-01", "--email").ok();
        assertThat(slurm.daysListed()).containsExactly(year);
        assertThat(slurm.stepsLookedUp()).hasSize(30);
        assertThat(lastMailTo("grace"))
                .contains("Jul 2024 3,100", "compared with Oct 2024")
                .doesNotContain("Jun 2024", "at least");

        slurm.forgetCalls();
        report("12-15").ok();
        assertThat(slurm.daysListed()).containsExactly("2024-11-01 to 2024-11-30");
    }

    @Test
    void aFileDoesNotTakeThePlaceOfThatYear() {
        files.jobs(Job.of("bob", "2024-12-02"));
        report("12-03", "--archive", "--start=2024-12-02", "--end=2024-12-02", "--input", files.file("jobs.psv"))
                .ok();
        report("12-03", "--email").ok();

        assertThat(lastMailTo("grace")).contains("Jul 2024 3,100");
    }

    @ParameterizedTest
    @CsvSource({"09-10, 12-31, 'Sep 2024 5,100'", "07-01, 08-20, 'Aug 2024 5,100'"})
    void aClusterThatBeganOrWasRetiredInThatYearNeedsNoForce(String first, String last, String bar) {
        centre.daily("ada", "chem", "birch", first, last);
        assertThat(report("12-01", "--email", "--quiet").ok().err()).isEmpty();
        close("12-01").ok();

        assertThat(lastMailTo("grace")).contains(bar).doesNotContain("at least", "(part)");
    }

    @Test
    void anAllocationThatHasTheDaysBeforeANewClusterIsALowerBound() {
        centre.daily("ada", "chem", "birch", "09-10", "12-31")
                .allocations("chem,cpu-hours,90000,2024-08-01,2025-07-31");
        report("12-01", "--email").ok();

        assertThat(lastMailTo("grace")).contains("Nov 30, 2024 6,000 CPU-hours", "chem: at least 20,400 of");
    }

    @ParameterizedTest
    @ValueSource(strings = {"09-20", "09-29"})
    void purgedDaysStayMissingWhenAnAllocationAsksForTheLastOfThemAgain(String start) {
        slurm.purgeEndedBefore(day("10-01"));
        centre.mail(12, "--force", "gap").ok();
        centre.allocations("chem,cpu-hours,90000,2024-" + start + ",2025-07-31");
        report("12-02").ok();

        assertThat(files.prose("grace")).contains("chem: at least 6,100 of");
    }

    @Test
    void aVeryLongJobDoesNotMakePurgedMonthsLookRecorded() {
        for (int more = 0; more < 10; more++) {
            centre.daily("ada", "chem", "alder", "11-01", "11-30");
        }
        slurm.add("ada", LocalDate.of(2023, 10, 1)).cpus(1).hours(24 * 410);
        slurm.purgeEndedBefore(day("11-01"));
        report("12-01").ok();

        assertThat(files.prose("grace")).doesNotContain("Oct 2024 744", "compared with Oct");
    }

    @Test
    void aBillListsTheTwoMonthsBeforeItAndNoSteps() {
        close("11-01").ok();
        slurm.forgetCalls();
        close("12-01").ok();

        assertThat(slurm.daysListed()).containsExactly("2024-09-01 to 2024-11-30");
        assertThat(slurm.calls()).noneMatch(MockSacct.Call::asksForSteps);
    }

    @Test
    void aBillWaitsForABusyClusterThatHasRunsOnlyInTheMonthsBeforeIt() {
        centre.daily("ada", "chem", "birch", "07-01", "10-31");
        close("11-01").ok();

        assertThat(close("12-01").expect(3).err()).contains("safeguard gap", "birch has no record from 2024-11-01");
        close("12-01", "--force", "gap").ok();
        centre.run(LocalDate.of(2025, 1, 1), "bill", "--close").ok();
    }
}
