package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.corehours.platform.Wording;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

/** Counts of one and zero, and options, as a mail shows them. */
class WordingTest extends WithMailingSite {
    private void allocationFrom(String start) {
        site.set("allocations.file", "allocations.csv")
                .files()
                .write(
                        "allocations.csv",
                        "account,resource,amount,start,end,sponsor\nphys,cpu-hours,9000," + start
                                + ",2025-06-30,s01\n");
    }

    @Test
    void oneHourIsSingularInTheSubjectAndInBothBodies() {
        site.set("safeguards.max-gap-days", 100)
                .set("mail.subject", "'{{headline}}'")
                .set("mail.admins", "[staff@example.edu]");
        site.files().jobs(Job.of("u01", "2024-11-10").cpus(1).gpus(1));
        site.email("--out", site.files().file("out")).ok();
        assertThat(server.mailTo("s01").get(0).subject()).isEqualTo("1 CPU-hour and 1 GPU-hour");
        assertThat(site.files().prose("s01")).contains("1 CPU-hour 1 GPU-hour 1 job");
        assertThat(site.files().read("out/reports/s01.html").replaceAll("(<[^>]*>|\\s)+", " "))
                .contains("1 CPU-hour 1 GPU-hour 1 job");
        assertThat(server.mailTo("staff").get(0).prose()).contains("1 CPU-hour,", "1 job, 1 person, 1 group ");
    }

    @Test
    void noGpusAreNotMentionedAndALowerBoundOfZeroIsNotCalledAtLeastZero() {
        List<Job> withGpus = MailingSite.daily("u02", "alder", "11-01", "11-10").stream()
                .map(job -> job.gpus(1))
                .toList();
        site.jobs(MailingSite.daily("u01", "alder", "11-01", "11-10"), withGpus);
        site.email("--force", "gap").ok();
        assertThat(server.mailTo("s01").get(0).prose())
                .contains("at least 40 CPU-hours 10 jobs")
                .doesNotContain("GPU-hours");
        assertThat(Wording.quantity("at least 0 CPU-hours")).isEqualTo("0 CPU-hours, as far as the records show");
        assertThat(server.mailTo("s02").get(0).prose()).contains("at least 10 GPU-hours");
    }

    @Test
    void anAllocationThatStartsBeforeTheFirstJobGetsAdviceThatEndsTheWarning() {
        site.jobs(MailingSite.daily("u01", "alder", "10-20", "11-30"));
        allocationFrom("2024-09-01");
        site.report(MailingSite.DUE, "sponsors", "--archive", "--months", 3, "--force", "gap")
                .ok();
        assertThat(site.report(MailingSite.DUE, "sponsors").ok().err())
                .contains("--archive --start 2024-09-01", "if no job ran before 2024-10-20, move the start");
        allocationFrom("2024-10-20");
        assertThat(site.report(MailingSite.DUE, "sponsors").ok().err()).doesNotContain("at least");
    }

    @Test
    void anOptionInAdviceIsNotBrokenAcrossLines() {
        site.files().jobs(Job.of("u01", "2024-10-20").hours(400).gpus(4).measured(0.9, 0.9, 90, 0, 0, 0));
        site.files()
                .write("jobs.psv", site.files().read("jobs.psv").replace("gres/gpu=4", "gres/gpu:a100=4,gres/gpu=4"));
        site.report(MailingSite.DUE, "users", "--out", site.files().file("out")).ok();
        assertThat(site.files().read("out/reports/u01.html"))
                .contains("With <span style=\"white-space:nowrap\">--ntasks-per-gpu</span> or");
        assertThat(site.files().prose("u01")).contains("With --ntasks-per-gpu or");
    }
}
