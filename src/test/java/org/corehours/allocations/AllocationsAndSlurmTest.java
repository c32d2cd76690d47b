package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import org.corehours.testing.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationsAndSlurmTest extends WithLimitedSite {

    @Test
    void aParentsAllocationCountsItsSubAccountsWhereverSponsorsComeFrom() {
        rows("science,cpu-hours,200,2026-11-01,2027-10-31,,");
        site.report("sponsors").ok();

        assertThat(site.prose("dean")).contains("science: 300 of 200 CPU-hours");
    }

    @Test
    void withoutSlurmItsUseIsNotKnownUnlessATreeWasRecorded() {
        rows("science,cpu-hours,200,2026-11-01,2027-10-31,,");
        site.write(
                "allocations.csv",
                site.read("allocations.csv").replace("qos", "sponsor").replace(",,\n", ",,grace\n"));
        String answering = site.read("slurm/sacctmgr");
        slurm.sacctmgr("exit 1");
        site.report("sponsors").ok();
        assertThat(site.prose("grace"))
                .contains("science: the use of its 200 CPU-hours is not known")
                .doesNotContain("0 of 200");
        assertThat(site.csv("out/allocation-use.csv").get(0)).containsEntry("used-hours", "");

        site.write("slurm/sacctmgr", answering).report("sponsors", "--archive").ok();
        slurm.sacctmgr("exit 1");
        site.report("sponsors").ok();
        assertThat(site.prose("grace")).contains("science: 300 of 200 CPU-hours");
    }

    @Test
    void aRateAndAFundOfAParentApplyWhereverSponsorsComeFrom() {
        rows("");
        settings("charges: {currency: USD, funds: funds.csv, rates: [{under: science, cpu-hour: 1}, {cpu-hour: 0}]}");
        site.write("funds.csv", "account,fund\nscience,DEAN\nroot,CENTRE\n");

        Cli.corehours("bill", "--basepath", site.folder(), "--out", site.file("out"))
                .ok();
        assertThat(site.csv("out/lines.csv"))
                .filteredOn(row -> row.get("account").equals("phys"))
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("fund", "DEAN").containsEntry("amount", "300.00"));

        slurm.sacctmgr("case \"$*\" in *config*) echo 'PrivateData = none';; *) exit 1;; esac");
        assertThat(Cli.corehours("bill", "--basepath", site.folder(), "--close")
                        .expect(3)
                        .err())
                .contains("the fund of a parent account may pay for phys");
    }

    @Test
    void aTopUpByASecondRowIsNoOverspending() {
        rows("phys,cpu-hours,200,2026-11-01,2027-01-31,,;phys,cpu-hours,9000,2026-11-01,2027-10-31,,");
        site.report("sponsors").ok();

        assertThat(site.prose("grace"))
                .contains("200 of 200", "100 of 9,000")
                .doesNotContain("overspent", "The allocation phys");
    }

    @ParameterizedTest
    @CsvSource({"'', false", "cpu=49000, true", "cpu=900000, false"})
    void anAllocationAndItsLimitShowOneBalance(String limit, boolean enforced) {
        rows("phys,cpu-hours,1000,2026-11-01,2027-10-31,,");
        slurmSays("shares", "  phys|||", "  phys||" + limit + "|");
        settings("  slurm: true\npublish: {folder: public}\nmail: {from: a@example.edu, host: 127.0.0.1, port: 1}");

        Cli.corehours("watch", "--basepath", site.folder(), "--email").ok();

        assertThat(BalancesJson.read(site.file("public")).allocations())
                .extracting(balance -> balance.allocation().source(), Balance::enforced)
                .containsExactly(tuple("file", enforced));
    }

    @ParameterizedTest
    @CsvSource({"2026-11-15, 7000", "2026-11-30, 7000", "2026-11-30, 8000"})
    void theLimitThatStopsAnEndedAllocationRaisesNoAlert(String end, int minutes) {
        rows("phys,cpu-hours,1000,2026-11-01," + end + ",,");
        slurmSays("shares", "  phys|||", "  phys||cpu=" + minutes + "|");
        settings("  slurm: true");

        assertThat(Cli.corehours("watch", "--basepath", site.folder()).ok().err())
                .contains("No alert is due");
    }

    @Test
    void aLimitThatFollowsTheTighterOfTwoAllocationsHasNotDrifted() {
        rows("phys,cpu-hours,1000,2026-11-01,2027-10-31,,;phys,cpu-hours,400,2026-11-01,2027-10-31,alder,");
        settings("  slurm: true");
        slurmSays("shares", "  phys|||", "  phys||cpu=13000|");
        assertThat(Cli.corehours("watch", "--basepath", site.folder()).ok().err())
                .doesNotContain("makes them agree");

        slurmSays("shares", "cpu=13000", "cpu=49000");
        assertThat(Cli.corehours("watch", "--basepath", site.folder()).ok().err())
                .contains("leaves phys 700 CPU-hours, and allocations.file 100");
    }

    @Test
    void aPublishedBalanceSaysThatItsUseIsNotKnown() {
        rows("science,cpu-hours,200,2026-11-01,2027-10-31,,");
        settings(
                "publish: {folder: public, ignore-private-data: true}\nmail: {from: a@example.edu, host: 127.0.0.1, port: 1}");
        slurm.sacctmgr("exit 1");
        Cli.corehours("watch", "--basepath", site.folder(), "--email", "--input", site.file("jobs.psv"))
                .ok();

        assertThat(new BalanceText(BalancesJson.read(site.file("public")), Instant.EPOCH, false).text())
                .contains("science: the use of its 200 CPU-hours is not known");
    }

    @Test
    void aPartitionsQosCanOverrideAnAccountsLimit() {
        rows("");
        settings("  slurm: true");
        slurmSays("shares", "  phys|||", "  phys||cpu=7000|");
        slurmSays("partitions", "QoS=N/A", "QoS=capped");
        site.report("sponsors").ok();

        assertThat(site.prose("grace"))
                .contains("Slurm does not stop jobs at this limit")
                .doesNotContain("The allocation phys");
    }

    @Test
    void jobsNamesTheSubAccountsThatItHasNotLookedAt() {
        rows("");

        assertThat(Cli.corehours("jobs", "--basepath", site.folder(), "--account=science", "--months=1")
                        .ok()
                        .out()
                        .replaceAll("\\s+", " "))
                .contains("in the account science ran", "give --account chem,phys");
    }
}
