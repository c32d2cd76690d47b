package org.corehours.reports.centre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.reports.centre.CentrePages.lines;
import static org.corehours.reports.centre.CentrePages.prose;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.daily;

import java.util.List;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

/** Each daily job is 4 CPU-hours. */
class CentreHistoryTest extends WithMailingSite {

    private void archive(String first, String last) {
        site.report(DUE, "sponsors", "--archive", "--start=2024-" + first, "--end=2024-" + last)
                .ok();
    }

    private String page(int months, Object... more) {
        site.report(DUE, "centre", "--months", months, "--out", site.files().file("out"), more)
                .ok();
        return prose(site.files());
    }

    @Test
    void purgedMonthsComeFromTheStoreOrAreMarked() {
        site.jobs(daily("u01", "alder", "10-01", "10-31"));
        archive("10-01", "10-31");
        site.jobs(daily("u02", "alder", "11-01", "11-30"));
        assertThat(page(3))
                .contains(
                        "at least 244 CPU-hours",
                        "at least 61 jobs",
                        "Sep 2024 not on record Oct 2024 124 124 Nov 2024 120 120",
                        "in part: September 2024.")
                .doesNotContain("†");
        assertThat(lines(site.files(), "departments.csv"))
                .containsExactly("2024-10,phys,s01,alder,446400,0,,31,1", "2024-11,phys,s02,alder,432000,0,,30,1");
    }

    @Test
    void aPeriodThatIsPurgedAltogetherComesFromTheStore() {
        site.jobs(daily("u01", "alder", "11-01", "11-30"));
        archive("11-01", "11-30");
        site.jobs(List.of());
        assertThat(page(1))
                .contains("120 CPU-hours", "30 jobs", "Nov 2024 120", "Sponsor 01 120")
                .doesNotContain("at least");
    }

    @Test
    void aMonthThatAPurgeHasThinnedOutComesFromTheStore() {
        Job spanning = MailingSite.allYear("u02").cpus(1);
        site.jobs(daily("u01", "alder", "10-01", "11-30"), List.of(spanning));
        archive("10-01", "11-30");
        site.jobs(daily("u01", "alder", "11-01", "11-30"), List.of(spanning));
        assertThat(page(2)).contains("Oct 2024 868 868 Nov 2024 840 840");
    }

    @Test
    void aHoleInOneClusterIsNamed() {
        site.jobs(
                daily("u01", "alder", "10-01", "11-30"),
                daily("u02", "birch", "10-01", "11-09"),
                daily("u02", "birch", "11-21", "11-30"));
        assertThat(page(2)).contains("birch, Nov 10, 2024 to Nov 20, 2024", "Oct 2024 248 248 Nov 2024* 196 196");
    }

    @Test
    void changesAndNewcomersNeedTheEarlierTime() {
        site.jobs(daily("u01", "alder", "08-01", "11-30"), daily("u02", "alder", "11-01", "11-30"));
        assertThat(page(2)).contains("Who is new is not known", "No change from the period before");
        archive("09-01", "09-30");
        assertThat(page(2))
                .contains(
                        "Oct 2024 1 0 1 0 Nov 2024 2 1 2 1 Whole period 2 1 2 1",
                        "going back to Sep 1, 2024",
                        "No change from the period before");
        archive("08-01", "08-31");
        assertThat(page(2))
                .contains(
                        "364 CPU-hours +49% from 244",
                        "2 active users +100% from 1",
                        "The changes compare this period with August 2024 to September 2024");
    }

    @Test
    void aClusterThatOnlyOneSideKnowsIsNoChange() {
        site.jobs(daily("u01", "alder", "10-01", "10-31"), daily("u02", "birch", "10-01", "10-31"));
        archive("10-01", "10-31");
        site.jobs(daily("u01", "alder", "11-01", "11-30"));
        assertThat(page(1)).contains("No change from the period before");
        site.jobs(
                daily("u01", "alder", "11-01", "11-30"),
                daily("u02", "birch", "11-01", "11-30"),
                daily("u03", "cedar", "11-01", "11-30"));
        assertThat(page(1)).contains("No change from the period before", "Who is new is not known");
    }

    @Test
    void someoneWhoHasLeftStaysWithTheSponsorOnRecord() {
        site.jobs(daily("u01", "alder", "11-01", "11-30"));
        archive("11-01", "11-30");
        site.files().write("people.csv", "netid,sponsor\nu02,s02\n");
        page(1);
        assertThat(lines(site.files(), "departments.csv")).containsExactly("2024-11,phys,s01,alder,432000,0,,30,1");
    }
}
