package org.corehours.legacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Releases;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Release 1.2.0 billed October 2024 to the fund phys: 29.76 for each of four people. */
class EarlierBillsTest extends WithMailingSite {
    @BeforeEach
    void unpack() {
        site.groups(4).set("charges.currency", "USD").set("charges.rates", "[{cpu-hour: 0.02}]");
        Releases.unpack("1.2.0", site.files());
    }

    private List<String> october() {
        return site.files().csv("archive/bills/2024-11/lines.csv").stream()
                .filter(line -> line.get("for-month").equals("2024-10"))
                .map(line -> line.get("kind") + " " + line.get("fund") + " " + line.get("amount"))
                .toList();
    }

    @Test
    void aLateRecordDoesNotChangeTheMonth() {
        site.jobs(
                Stream.of("u01", "u02", "u03", "u04").map(MailingSite::allYear).toList(),
                MailingSite.daily("u01", "alder", "10-03", "10-04"));

        site.run("bill", "--close").ok();

        assertThat(october()).isEmpty();
    }

    @Test
    void aLateRecordThatWasNeverBilledIsNotRefunded() {
        Job late = Job.of("u01", "2024-10-03").with("JobID", 77);
        site.jobs(
                Stream.of("u01", "u02", "u03", "u04").map(MailingSite::allYear).toList(), List.of(late));
        site.set("charges.adjustments", "adjustments.csv")
                .files()
                .write("adjustments.csv", "month,reason,job\n2024-11,A node failed,77\n");

        assertThat(site.run("bill", "--close").expect(3).err()).contains("never billed", "--correct 2024-10");
    }

    @Test
    void aRefundGivesBackWhatWasBilledToTheFundThatPaidAndOnlyOnce() {
        String job = MailingSite.allYear("u01").toString().split("\\|")[6];
        site.set("charges.funds", "funds.csv")
                .set("charges.adjustments", "adjustments.csv")
                .set("clusters.alder", "{rename-partitions: {cpu: new}}");
        site.files()
                .write("funds.csv", "account,fund\nphys,007\n")
                .write("adjustments.csv", "month,reason,job\n2024-11,A node failed," + job + "\n");

        site.run("bill", "--close").ok();

        assertThat(october()).containsExactly("credit phys -29.76");
        site.run("bill", "--month=2024-12", "--out", site.files().file("out")).ok();
        assertThat(site.files().csv("out/lines.csv"))
                .allMatch(line -> line.get("for-month").equals("2024-12"));
    }

    @Test
    void theBillCanBeExplainedAndAddedUp() {
        assertThat(site.run("jobs", "--fund=phys", "--start=2024-10-01", "--end=2024-10-31", "--csv")
                        .ok()
                        .out()
                        .lines()
                        .skip(1))
                .hasSize(4)
                .allMatch(row -> row.endsWith(",29.76,USD"));
        assertThat(site.run("bill", "--start=2024-10-01", "--end=2024-10-31")
                        .ok()
                        .out())
                .containsPattern("phys +119.04");
    }

    @Test
    void aLostStatementIsFound() {
        Disk.delete(site.files().file("archive/bills/2024-10/statements"));

        assertThat(site.run("bill", "--close").expect(3).err()).contains("safeguard state", "phys.html");
    }
}
