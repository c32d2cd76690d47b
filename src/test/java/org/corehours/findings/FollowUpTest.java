package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sponsors' mailings for three months, month after month. */
class FollowUpTest extends WithMailingSite {
    private static final String AGAIN = "Idle GPUs, again";
    private static final String RECORD = "archive/findings/sponsors_2024-07-01_2024-09-30.csv";

    /** u01 wastes in September only, u02 throughout, and u03 stops running GPU jobs. */
    @BeforeEach
    void jobs() {
        List<Job> jobs = new ArrayList<>();
        for (String user : List.of("u01", "u02", "u03")) {
            jobs.add(MailingSite.allYear(user));
            jobs.add(Job.of(user, "2024-09-02").hours(600).gpus(2).measured(1, 1, 5, 5));
        }
        for (String day : List.of("2024-10-02", "2024-11-02")) {
            jobs.add(Job.of("u01", day).hours(50).gpus(1).measured(1, 1, 90));
            jobs.add(Job.of("u02", day).hours(50).gpus(1).measured(1, 1, 5));
        }
        site.files().jobs(jobs);
    }

    private Outcome run(int month, Object... more) {
        Instant day = Instant.parse("2024-%d-02T12:00:00Z".formatted(month));
        return site.report(day, "sponsors", "--months=3", "--out", site.files().file("out"), more)
                .ok();
    }

    private String mail(String sponsor) {
        return site.files().prose(sponsor);
    }

    @Test
    void wasteThatStoppedIsPraisedOnceAndWasteThatGoesOnIsSaidToRepeat() {
        run(10, "--email");
        assertThat(mail("s01")).contains("Idle GPUs. The GPUs were busy 5%").doesNotContain(AGAIN);
        run(11, "--email");
        assertThat(mail("s01"))
                .contains(
                        "Idle GPUs, now better. In the latest month, the GPUs were busy 90% of the time, against 8% over")
                .doesNotContain(AGAIN);
        assertThat(mail("s02")).contains(AGAIN).doesNotContain("latest month");
        assertThat(mail("s03")).contains(AGAIN + ", before the latest month.");
        run(12, "--email");
        assertThat(mail("s01")).doesNotContain("Idle GPUs");
        assertThat(mail("s02")).contains(AGAIN);
    }

    @Test
    void aUserIsToldTheSameInWholeSentences() {
        site.report(Instant.parse("2024-10-16T12:00:00Z"), "users", "--months=3", "--email")
                .ok();
        site.report(
                        Instant.parse("2024-11-16T12:00:00Z"),
                        "users",
                        "--months=3",
                        "--out",
                        site.files().file("out"))
                .ok();

        assertThat(mail("u03"))
                .contains("This was in the last report as well.", "No such jobs ran in the latest month.");
    }

    @Test
    void onlyARealMailingIsRemembered() {
        run(10);
        run(10, "--archive");
        run(10, "--email", "--redirect-to", "me@example.edu");
        assertThat(site.files().file("archive/findings")).doesNotExist();
        run(10, "--email");
        assertThat(site.files().read(RECORD)).contains("s02,u02,idle-gpus,raised");
        run(10);
        assertThat(mail("s02")).as("a mailing does not follow itself up").doesNotContain(AGAIN);
    }

    @Test
    void aDamagedRecordCostsOnlyItsSentence() {
        run(10, "--email");
        site.files().write(RECORD, "reader,netid,finding,said\ns02,u02,idle-g");
        assertThat(run(11, "--email").err()).contains("not compared with an earlier mailing", RECORD);
        assertThat(mail("s02")).contains("Idle GPUs").doesNotContain(AGAIN);
    }

    @Test
    void askingForLessMemoryAndFailingLessAreImprovementsButUnmeasuredRunsAreNot() {
        site.files()
                .jobs(
                        Job.of("u01", "2024-09-02").hours(600).memoryGb(400).measured(1, 0.02),
                        Job.of("u01", "2024-10-02").hours(50).memoryGb(10).measured(1, 0.8),
                        Job.of("u02", "2024-09-02").hours(600).cpus(8).with("State", "FAILED"),
                        Job.of("u02", "2024-10-02").hours(600),
                        Job.of("u03", "2024-09-02").hours(600).cpus(32).measured(0.1, 1),
                        Job.of("u03", "2024-10-02").hours(1).measured(1, 1),
                        Job.of("u03", "2024-10-02").hours(600).cpus(32));
        run(11);
        assertThat(mail("s01")).contains("jobs used 80% of their memory, against 2%");
        assertThat(mail("s02")).contains("0% of the time went to jobs that failed, against 67%");
        assertThat(mail("s03"))
                .contains("Idle CPUs (50% measured). The CPUs were busy 10%")
                .doesNotContain("now better");
    }

    @Test
    void goodNewsIsNoWarningAndLeavesRoomForThreeProblems() {
        List<Job> jobs = new ArrayList<>();
        StringBuilder people = new StringBuilder("netid,sponsor\n");
        for (int n = 1; n <= 5; n++) {
            people.append("u0" + n + ",s01\n");
            jobs.add(Job.of("u0" + n, "2024-09-02")
                    .hours(n == 1 ? 690 : 600)
                    .gpus(2)
                    .measured(1, 1, 5, 5));
            jobs.add(Job.of("u0" + n, "2024-10-02").hours(50).gpus(1).measured(1, 1, n == 1 ? 90 : 5));
        }
        site.files().jobs(jobs).write("people.csv", people.toString());
        run(11);

        assertThat(mail("s01"))
                .containsSubsequence(
                        "WORTH A LOOK",
                        "u02: Idle",
                        "u03: Idle",
                        "u04: Idle",
                        "GOOD NEWS",
                        "u01: Idle GPUs, now better");
        String[] html = site.files().read("out/reports/s01.html").split(">Good news<", -1);
        assertThat(html[0]).contains("u04: Idle", "Not shown: 1 more").doesNotContain("now better");
        assertThat(html[1]).contains("now better").doesNotContain("class=\"note\"");
    }
}
