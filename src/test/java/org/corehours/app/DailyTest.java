package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.corehours.testing.Cli;
import org.corehours.testing.Mail;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DailyTest extends WithDailySite {

    @BeforeEach
    void billOnTheFifth() {
        centre.site.set("daily.bill-on", 5).set("daily.sponsor-months", 1);
    }

    private Outcome daily(String today, Object... more) {
        return centre.run(day(today), "daily", "--email", "--quiet", more);
    }

    private List<String> subjectsTo(String netid) {
        return server.mailTo(netid).stream().map(Mail::subject).toList();
    }

    @Test
    void aNewSiteBeginsWithThePeriodsThatBecomeDueAfterItsFirstRun() {
        assertThat(centre.run(day("11-20"), "daily").ok().out())
                .contains(
                        "sponsors  2024-10-01 to 2024-10-31 is left out, because it was due before daily began. The next is due on 2024-12-01.",
                        "The next is due on 2024-12-15.",
                        "The next is due on 2024-12-05.");
        assertThat(files.file("archive")).doesNotExist();

        assertThat(daily("11-20").ok().err()).isEmpty();
        assertThat(server.recipients()).isEmpty();

        // Cron has missed the 1st.
        assertThat(centre.run(day("12-05"), "daily").ok().out())
                .contains("sponsors  2024-11-01 to 2024-11-30 is due.", "bill      2024-11-01 to 2024-11-30 is due.");
        slurm.forgetCalls();
        daily("12-05").ok();
        assertThat(slurm.daysListed()).as("each day is listed once").hasSize(1);
        assertThat(files.file("state/work/listings")).doesNotExist();
        daily("12-06").ok();

        assertThat(subjectsTo("grace")).hasSize(2);
        assertThat(subjectsTo("ada")).isEmpty();
        assertThat(centre.billed("ada")).isEqualByComparingTo("30.00");
        assertThat(centre.run(day("12-06"), "daily").ok().out()).contains("2024-11-30 has been mailed.");
    }

    @Test
    void aKindThatIsTurnedOnLaterDoesNotBeginWithAnOldPeriod() {
        centre.site.set("daily.user-months", 0);
        daily("11-10").ok();
        centre.site.set("daily.user-months", 1);

        daily("11-28").ok();

        assertThat(server.recipients()).isEmpty();
    }

    @Test
    void onePartsRefusalStopsNoOtherAndOneMessageNamesEachSafeguard() {
        daily("11-30").ok();
        slurm.add("ada", day("11-10")).neverEnding();

        Outcome outcome = daily("12-15").expect(3);

        assertThat(outcome.err())
                .containsOnlyOnce("corehours: ")
                .contains("sponsors: refused by the safeguard too-late", "bill: refused by the safeguard runaway");
        assertThat(subjectsTo("ada")).hasSize(1);
        assertThat(subjectsTo("grace")).isEmpty();

        daily("12-15", "--force", "too-late,runaway").ok();
        assertThat(subjectsTo("ada")).hasSize(1);
        assertThat(subjectsTo("grace")).hasSize(2);
    }

    @Test
    void aLateMailingsRefusalAlsoNamesItsGapAndForcingAcceptsNoOtherGap() {
        daily("11-30").ok();
        centre.site.set("daily.user-months", 0).set("daily.bill-on", "");
        slurm.hide(run ->
                run.submit() > SlurmRun.midnight(day("12-10")) && run.submit() < SlurmRun.midnight(day("12-20")));
        centre.site.set("safeguards.min-rows", 99);

        assertThat(daily("12-25").expect(3).err())
                .contains("--force too-late,few-rows")
                .doesNotContain("not been checked");

        daily("12-25", "--force", "too-late,few-rows,gap").ok();
        assertThat(files.file("archive/accepted-gaps.csv")).doesNotExist();
    }

    @Test
    void aFailureOutranksARefusalAndEveryPartIsTried() {
        daily("11-30").ok();
        slurm.failOn("2024-12-15T");
        slurm.add("ada", day("11-10")).neverEnding();
        centre.site.set("daily.sponsor-months", 0);

        assertThat(daily("12-14").expect(1).err())
                .contains("watch: ", "Connection refused", "bill: refused by the safeguard runaway");
    }

    @Test
    void aPeriodThatEndedBeforeTheFirstJobIsLeftOut() {
        daily("09-10").ok();

        assertThat(daily("10-09").ok().err()).isEmpty();
        assertThat(centre.run(day("10-09"), "daily").ok().out())
                .contains("2024-09-30 is left out, because no job had run yet.");
    }

    @Test
    void aBillThatWasMissedForAMonthIsStillClosed() {
        centre.site.set("daily.sponsor-months", 0).set("daily.user-months", 0);
        daily("11-01").ok();

        daily("12-06").ok();

        assertThat(centre.billed("ada")).isEqualByComparingTo("61.00");
    }

    private void onlyBills() {
        centre.site.set("daily.sponsor-months", 0).set("daily.user-months", 0);
    }

    @Test
    void aLaterDayForBillsDoesNotBringBackAMonthThatWasLeftOut() {
        onlyBills();
        daily("11-07").ok();
        centre.site.set("daily.bill-on", 10);

        daily("11-11").ok();
        daily("12-11").ok();

        assertThat(centre.billed("ada")).isEqualByComparingTo("30.00");
    }

    @Test
    void aLaterDayForBillsDoesNotCloseAMonthFromBeforeTheFirstRun() {
        onlyBills();
        close("11-05", "--email").ok();
        centre.run(LocalDate.of(2025, 1, 7), "daily", "--email", "--force=gap").ok();
        centre.site.set("daily.bill-on", 10);

        centre.run(LocalDate.of(2025, 1, 8), "daily", "--email").ok();

        assertThat(files.file("archive/bills/2024-12")).exists();
        assertThat(files.file("archive/bills/2024-11")).doesNotExist();
    }

    @Test
    void monitoringStillExpectsAReportThatHasItsOwnCronLine() {
        onlyBills();
        daily("10-20").ok();
        report("11-01", "--email").ok();

        assertThat(centre.run(day("12-10"), "status", "--check").expect(1).out())
                .contains("the sponsors mailing that was due on 2024-12-01 is overdue");
    }

    @Test
    void monitoringExpectsAReportThatDailyNeverHadUntilItIsCancelled() {
        onlyBills();
        centre.site.set("daily.bill-on", "");
        report("11-01", "--email").ok();
        daily("12-10").ok();
        centre.run(day("12-10"), "status", "--check").expect(1);

        centre.run(day("12-10"), "cancel", "sponsors").ok();
        daily("12-11").ok();

        centre.run(day("12-11"), "status", "--check").ok();
    }

    @Test
    void withoutDailyACancelledReportIsExpectedAgainOnceALaterOneGoesOut() {
        report("11-01", "--email").ok();
        centre.run(day("12-01"), "cancel", "sponsors").ok();
        assertThat(centre.run(day("12-20"), "status", "--check").ok().out())
                .isEqualTo("OK: the sponsors mailings have been stopped\n");

        report("12-01", "--email").ok();

        assertThat(centre.run(LocalDate.of(2025, 1, 10), "status", "--check")
                        .expect(1)
                        .out())
                .isEqualTo("PROBLEM: the sponsors mailing that was due on 2025-01-01 is overdue\n");
    }

    @Test
    void aFigureOfEfficiencyThatCannotBeTrueWarnsOnceAMonthAndNotEveryDay() {
        slurm.add("bob", day("11-20")).busy(3);
        centre.site.set("allocations.file", "allocations.csv");
        files.write(
                "allocations.csv", "account,resource,amount,start,end\nchem,cpu-hours,99999,2024-10-01,2025-09-30\n");

        assertThat(daily("11-25").ok().err()).doesNotContain("left out of the efficiencies");
        assertThat(daily("12-01").ok().err()).contains("left out of the efficiencies");
    }

    @Test
    void aBillThatWasDueAtTheFirstRunStaysDueAndMonitoringSaysSo() {
        onlyBills();
        close("11-05", "--email").ok();
        SlurmRun runaway = slurm.add("bob", day("11-10")).neverEnding();
        daily("12-20").expect(3);
        assertThat(centre.run(day("12-20"), "status", "--check").expect(1).out())
                .contains("the bill mailing that was due on 2024-12-05 is overdue");
        runaway.mend();

        centre.run(LocalDate.of(2025, 1, 6), "daily", "--email", "--force=gap").ok();

        assertThat(centre.billed("ada")).isEqualByComparingTo("92.00");
    }

    @Test
    void aMonthWithoutJobsCanBeClosedSoThatTheNextBillsFollow() {
        onlyBills();
        slurm.hide(run ->
                run.submit() >= SlurmRun.midnight(day("11-01")) && run.submit() < SlurmRun.midnight(day("12-01")));
        daily("11-05").ok();
        assertThat(daily("12-05").expect(2).err()).contains("--force gap");

        daily("12-05", "--force=gap").ok();
        daily("12-06").ok();
        centre.run(LocalDate.of(2025, 1, 5), "bill", "--close").ok();

        assertThat(centre.billed("ada")).isEqualByComparingTo("62.00");
    }

    @Test
    void monitoringExpectsAFirstMailingAndNoReportThatIsTurnedOff() {
        centre.site.set("daily.bill-on", "").set("safeguards.min-rows", 1);
        daily("11-15").ok();
        centre.site.set("daily.user-months", 0).set("safeguards.min-rows", 99);
        daily("12-23").expect(3);

        assertThat(centre.run(day("12-23"), "status", "--check").expect(1).out())
                .isEqualTo("PROBLEM: the sponsors mailing that was due on 2024-12-01 is overdue\n");
    }

    @Test
    void aRehearsalSendsOnlyWhatIsDueAndStoresNothing() {
        daily("12-01", "--redirect-to", "me@example.edu").ok();

        assertThat(server.recipients()).containsOnly("me");
        assertThat(subjectsTo("me"))
                .anyMatch(subject -> subject.contains("Rehearsal: grace@"))
                .noneMatch(subject -> subject.contains("ada@"));
        assertThat(files.file("archive")).doesNotExist();
        assertThat(files.file("state")).doesNotExist();
    }

    @Test
    void aBillNeedsRates(@TempDir Path folder) {
        new Site(folder).settings("daily: {bill-on: 5}");

        assertThat(Cli.corehours("daily", "--basepath", folder).expect(2).err())
                .contains("site.yml", "daily.bill-on", "charges.currency");
    }
}
