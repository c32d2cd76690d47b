package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class MailedSponsorsTest extends WithChangingSite {
    @Test
    void aMoveLeavesTheEarlierMonthsEverywhere() {
        centre.slurm.add("ada", LocalDate.of(2024, 10, 31)).hours(24).cpus(1);
        mailInNovember();
        centre.people.put("ada", "alan,");
        centre.people.put("grace", ",Physics");
        centre.mail(12).ok();

        assertThat(sponsorsOf("ada")).containsExactly("grace", "grace", "alan");
        assertThat(lastMailTo("grace"))
                .contains("6,114 CPU-hours 62 jobs", "Oct 2024 3,114", "Nov 2024 0 ", "CHARGES: 61.14");
        assertThat(lastMailTo("alan")).contains("12,110 CPU-hours 122 jobs", "Oct 2024 3,100", "Nov 2024 6,010");
        assertThat(lastMailTo("staff")).contains("since the last mailing", "ada (from grace to alan)");

        files.write(
                "jobs.csv",
                centre.run(DECEMBER, "jobs", "--sponsor", "grace", "--months", 3, "--csv")
                        .ok()
                        .out());
        assertThat(files.csv("jobs.csv").stream()
                        .mapToLong(row -> Long.parseLong(row.get("cpu-seconds")))
                        .sum())
                .isEqualTo(6114 * 3600);

        centre.run(DECEMBER, "report", "centre", "--months", 3, "--out", files.file("out"))
                .ok();
        assertThat(files.csv("out/departments.csv"))
                .filteredOn(row -> row.get("sponsor").equals("grace"))
                .extracting(row -> row.get("month") + " " + row.get("department"))
                .containsExactly("2024-09 Chemistry", "2024-10 Chemistry");
    }

    @Test
    void someoneWhoLeavesAndAFormerCoordinatorKeepTheirMonths() {
        centre.daily("bob", "guests", "alder", "07-01", "10-31").people.put("bob", "grace,");
        centre.people.remove("alan");
        mailInNovember();
        centre.people.remove("bob");
        centre.coordinators.put("bio", "beth");
        centre.mail(12).ok();

        assertThat(sponsorsOf("bob")).containsExactly("grace", "grace");
        assertThat(sponsorsOf("cyd")).containsExactly("alan", "alan", "beth");
        assertThat(lastMailTo("alan")).contains("6,100 CPU-hours");
    }

    @Test
    void aDeletedAccountStaysInItsParentsAllocation() {
        centre.allocations("science,cpu-hours,90000,2024-08-01,2025-07-31").site.set("safeguards.max-unsponsored", 1);
        mailInNovember();
        centre.parents.remove("bio");
        centre.mail(12).ok();

        assertThat(lastMailTo("dean")).contains("science: 24,400 of 90,000");
    }

    @Test
    void hoursWithoutASponsorTakeTodays() {
        centre.daily("bob", "guests", "alder", "07-01", "11-30").site.set("safeguards.max-unsponsored", 1);
        mailInNovember();
        centre.people.put("bob", "alan,");
        centre.mail(12).ok();

        assertThat(sponsorsOf("bob")).containsExactly("alan", "alan", "alan");
    }

    @Test
    void aReissueChangesOnlyItsOwnMonthUnlessItIsForced() {
        mailInNovember();
        centre.mail(12).ok();
        centre.people.put("ada", "alan,");

        centre.mail(12, "--reissue").ok();
        assertThat(sponsorsOf("ada")).containsExactly("grace", "grace", "alan");

        centre.mail(12, "--reissue", "--force", "sponsors").ok();
        assertThat(sponsorsOf("ada")).containsExactly("alan", "alan", "alan");
        assertThat(lastMailTo("grace")).contains("has no jobs in it");
    }

    @Test
    void monthsThatWereOnlyArchivedTakeTheSponsorsOfTheirFirstMailing() {
        centre.run(DECEMBER, "report", "sponsors", "--months", 3, "--archive").ok();
        centre.people.put("ada", "alan,");
        centre.mail(12).ok();

        assertThat(sponsorsOf("ada")).containsExactly("alan", "alan", "alan");
    }

    @Test
    void oldHistoryKeepsItsSponsorsAndGetsItsAncestorsOnce() {
        String old =
                "cluster,partition,netid,account,sponsor,sponsor-kind,jobs,cpu-seconds,gpu-seconds\r\nalder,cpu,eve,geo,gina,person,17,3600000,0\r\n";
        files.write("archive/history/2024-07-15_2024-07-31.csv", old);
        centre.slurm.purgeEndedBefore(LocalDate.of(2024, 8, 1));
        centre.allocations("science,cpu-hours,90000,2024-07-15,2025-07-31")
                .parents
                .put("geo", "science");
        mailInNovember();
        centre.parents.remove("geo");
        centre.mail(12).ok();

        assertThat(lastMailTo("dean")).contains("science: 25,400 of 90,000");
        assertThat(files.read("archive/history/2024-07-15_2024-07-31.csv")).isEqualTo(old);
    }

    @Test
    void anAccountIsNotTakenForThePersonOfItsName() {
        centre.parents.put("grace", "root");
        centre.daily("zed", "grace", "alder", "11-01", "11-30").site.set("safeguards.max-unsponsored", 1);
        centre.mail(12).ok();

        assertThat(sponsorsOf("zed")).containsExactly("");
        assertThat(centre.run(DECEMBER, "jobs", "--sponsor", "grace", "--months", 1, "--csv")
                        .ok()
                        .out())
                .contains(",ada,")
                .doesNotContain("zed");
    }

    @Test
    void aNameWithAControlCharacterFindsItsOwnHistory() {
        centre.daily("bob", "gu\u0007ests", "bi\u0007rch", "07-01", "11-30")
                .people
                .put("bob", "grace,");
        mailInNovember();
        centre.people.put("bob", "alan,");

        centre.mail(12).ok();

        assertThat(sponsorsOf("bob")).containsExactly("grace", "grace", "alan");
    }
}
