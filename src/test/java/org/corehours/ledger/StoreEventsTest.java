package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.testing.MailingSite;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary events after which a copy of the past that is only partial would give a wrong figure. */
class StoreEventsTest extends WithDailySite {

    /** It is worth 20.00, and reaches Slurm on 2 December. */
    private void addLateRecord(String ranOn) {
        slurm.add("ada", day(ranOn)).cpus(200).recordedOn(day("12-02"));
    }

    private void purgeTwoDays() {
        slurm.purgeEndedBefore(day("11-03"));
    }

    @Test
    void aMendedRateAppliesToPurgedDays() {
        centre.site.set("charges.rates", "[{qos: high, cpu-hour: 0.05}, {cpu-hour: 0.10}]");
        report("12-01", "--email").ok();
        assertThat(lastMailTo("grace")).contains("300.00");
        centre.site.set("charges.rates", "[{qos: high, cpu-hour: 0.05}, {cpu-hour: 0.01}]");
        purgeTwoDays();
        close("12-02").ok();

        assertThat(centre.billed("ada")).isEqualTo("30.00");
    }

    @Test
    void aLateRecordIsBilledTogetherWithPurgedDays() {
        addLateRecord("11-10");
        report("12-01", "--email").ok();
        assertThat(cpuHours()).isEqualTo(3000);
        purgeTwoDays();
        close("12-02").ok();

        assertThat(centre.billed("ada")).isEqualTo("50.00");
    }

    @Test
    void purgedDaysThatOnlyWatchHasSeenAreBilled() {
        Stream.of("11-05", "11-20", "12-01").forEach(today -> watch(today).ok());
        purgeTwoDays();
        close("12-02").ok();

        assertThat(centre.billed("ada")).isEqualTo("30.00");
    }

    @Test
    void aJobThatIsPurgedByItsSubmitKeepsItsHours() {
        slurm.add("ada", day("11-10")).cpus(200).submittedAt(SlurmRun.midnight(day("10-30")));
        report("12-01", "--archive").ok();
        slurm.purgeSubmittedBefore(day("11-01"));
        report("12-02", "--archive").ok();

        assertThat(files.csv(MailingSite.ARCHIVED))
                .extracting("cpu-hours", "jobs")
                .containsExactly(tuple("5000", "31"));
    }

    @Test
    void thePreviewOfABillHasALateRecord() {
        addLateRecord("11-10");
        report("12-01", "--email").ok();

        assertThat(centre.run(day("12-02"), "bill").ok().out()).containsPattern("All +50.00");
        close("12-02").ok();
        assertThat(centre.billed("ada")).isEqualTo("50.00");
    }

    @Test
    void aBillThatFailedIsClosedFromTodaysRecords() {
        addLateRecord("11-01");
        centre.site.set("accounting.slice-days", 62);
        slurm.failOn("-S 2024-11-02");
        close("12-01").expect(1);
        slurm.recover();
        close("12-15").ok();

        assertThat(centre.billed("ada")).isEqualTo("50.00");
    }

    /** On 2 December, ada has used 6,200 CPU-hours on each of two clusters. */
    private void addSecondClusterAndAllocation() {
        centre.daily("ada", "chem", "birch", "10-01", "12-31")
                .allocations("chem,cpu-hours,15000,2024-10-01,2025-09-30");
    }

    /** The period of the first watch begins on 1 November, so it has either many of the lacking days or only two. */
    @ParameterizedTest
    @ValueSource(strings = {"11-20", "11-03"})
    void theOlderDaysThatSacctLackedForOneClusterAreAskedForAgain(String firstShown) {
        addSecondClusterAndAllocation();
        slurm.hide(run -> run.cluster().equals("birch") && run.end() < SlurmRun.midnight(day(firstShown)));
        watch("12-01").ok();
        slurm.recover();
        watch("12-02").ok();

        assertThat(lastMailTo("grace")).contains("12,400 of 15,000").doesNotContain("at least");
    }

    @Test
    void theOlderDaysOfAClusterThatSacctLackedAltogetherAreAskedForOnceItShows() {
        addSecondClusterAndAllocation();
        slurm.hide(run -> run.cluster().equals("birch"));
        watch("11-30").ok();
        slurm.recover();
        watch("12-01").ok();
        watch("12-02").ok();

        assertThat(lastMailTo("grace")).contains("12,400 of 15,000").doesNotContain("at least");
    }

    /** November begins nine hours earlier in Tokyo, and one job is worth 1.00 in each of those hours. */
    @Test
    void eachHourIsOnOneBillWhateverZoneTheMachineHas() {
        centre.site.without("site");
        slurm.add(new SlurmRun(999, "ada", SlurmRun.midnight(day("11-01")) - 9 * 3600))
                .hours(9)
                .cpus(100);
        close("11-01").ok();
        centre.machineZone = ZoneId.of("Asia/Tokyo");
        close("12-01").ok();

        assertThat(centre.billed("ada")).isEqualTo("70.00");
    }

    /** On 1 December it has been running for 18 days. Its limit allows it 2,400 CPU-hours. */
    private SlurmRun addRunaway() {
        return slurm.add("ada", day("11-13")).cpus(100).limitHours(24).neverEnding();
    }

    @Test
    void aRunawayCountsUpToItsLimitAndIsNamed() {
        SlurmRun runaway = addRunaway();
        centre.allocations("chem,cpu-hours,6000,2024-11-01,2025-10-31");

        report("12-01", "--email").ok();
        assertThat(lastMailTo("grace")).contains("5,400 CPU-hours 31 jobs");
        assertThat(lastMailTo("staff")).contains("runawayjobs): job " + runaway.id() + " on alder");
        server.forgetMail();
        watch("12-01").ok();
        assertThat(lastMailTo("grace")).contains("5,400 of 6,000");
    }

    @Test
    void aMendedRunawayLeavesTheBalanceAtTheNextWatch() {
        SlurmRun runaway = addRunaway();
        watch("12-01").ok();
        runaway.mend();
        centre.allocations("chem,cpu-hours,3500,2024-11-01,2025-10-31");
        watch("12-02").ok();
        assertThat(lastMailTo("grace")).contains("3,100 of 3,500");

        slurm.purgeEndedBefore(day("12-01"));
        close("12-03").ok();
        assertThat(centre.billed("ada")).isEqualTo("30.00");
    }

    @Test
    void anExportAndItsSpreadsheetCopyCountOnce() {
        String export = day("11-01")
                .datesUntil(day("12-01"))
                .map(day -> "%d|ada|alder|chem|COMPLETED|%2$sT09:58:20|%2$sT10:00:37|%2$sT20:00:37|10\n"
                        .formatted(day.getDayOfMonth(), day))
                .collect(Collectors.joining("", "JobID|User|Cluster|Account|State|Submit|Start|End|NCPUS\n", ""));
        files.write("export.psv", export)
                .write(
                        "copy.csv",
                        export.replaceAll("T(\\d\\d:\\d\\d):\\d\\d", " $1").replace('|', ','));
        close("12-01", "--input", files.file("export.psv"), "--input", files.file("copy.csv"))
                .ok();

        assertThat(centre.billed("ada")).isEqualTo("30.00");
    }

    @Test
    void aFindingGoesToTheSponsorWhoseMonthItIsAbout() {
        slurm.add("ada", day("11-05")).cpus(400).hours(50).busy(0.001);
        report("11-01", "--email").ok();
        centre.people.put("ada", "alan,");
        report("12-01", "--email", "--months", 2).ok();

        assertThat(lastMailTo("alan")).contains("23,000 CPU-hours", "Idle CPUs");
        assertThat(lastMailTo("grace")).contains("3,100 CPU-hours").doesNotContain("Idle CPUs");
    }

    /** sacct runs as ada, through a stand-in for sudo. */
    @ParameterizedTest
    @ValueSource(strings = {"report sponsors --archive", "report centre --email", "bill --close", "watch --email"})
    void nothingIsStoredWhilePrivateDataHidesOtherPeoplesJobs(String command) {
        centre.site
                .program("sudo", "shift 2; exec \"$@\"")
                .program("sacctmgr", "case $* in *config) echo 'PrivateData = jobs' ;; *) echo None ;; esac")
                .set("accounting.sacct", "[./sudo, -u, ada, " + files.file("sacct") + "]")
                .set("people.sources", "[file]")
                .set("mail.directors", "[dean@example.edu]");

        assertThat(centre.run(day("12-01"), List.of(command.split(" ")))
                        .expect(3)
                        .err())
                .contains("safeguard private-data");
        assertThat(files.file("archive/runs")).doesNotExist();
    }

    @Test
    void ifSacctmgrCannotBeAskedOnePersonsJobsAreNotStored() {
        centre.site.program("sacctmgr", "exit 1").set("people.sources", "[file]");
        assertThat(report("12-01", "--archive").expect(3).err())
                .contains("safeguard private-data", "only one person's jobs");
        assertThat(files.file("archive/runs")).doesNotExist();

        slurm.add("bob", day("11-10"));
        assertThat(report("12-01", "--archive").ok().err()).contains("cannot tell whether sacct hides");
    }
}
