package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AllocationAlertsTest extends WithWatchedSite {
    @BeforeEach
    void useMostOfIt() {
        allocations("phys,100,2024-11-01,2025-10-31");
        run("ada", "11-01", 60);
        run("bob", "11-05", 20);
    }

    @Test
    void aDryRunPrintsTheAlertAndChangesNothing() {
        site.files().jobs(jobs).write("calls.txt", "");
        Set<String> before = site.contents("").keySet();
        assertThat(watch("11-11").ok().out().replaceAll("\\s+", " "))
                .contains(
                        "To: grace <grace@example.edu>",
                        "80 of 100 CPU-hours used (80%)",
                        "It has 20 CPU-hours left",
                        "At the pace of the last 10 days, it runs out about Nov 13, 2024",
                        "by Ada Byron (60 CPU-hours) and Bob Bell (20)",
                        "write to help@example.edu");
        assertThat(site.contents("").keySet()).isEqualTo(before);
        assertThat(alerts("11-11")).containsExactly("grace: phys has used 80% of its CPU-hours");
        assertThat(watch("11-11").ok().out()).isEmpty();
    }

    @Test
    void asOfCountsUpToTheStartOfThatDay() {
        assertThat(watch("12-01", "--as-of", "2024-11-05").ok().out()).isEmpty();
        assertThat(watch("12-01", "--as-of", "2024-11-06").ok().out()).contains("80 of 100");
    }

    @Test
    void aRehearsalIsNotRemembered() {
        watch("11-11", "--email", "--redirect-to", "me@example.edu").ok();
        assertThat(server.recipients()).containsExactly("me");
        assertThat(alerts("11-11")).hasSize(1);
    }

    @Test
    void atTheLimitTheUsersOfThirtyDaysAreToldAndSeeNobodyElse() {
        run("ada", "12-01", 15);
        run("grace", "12-02", 15);
        run("cyd", "12-02", 1).with("Account", "chem");
        assertThat(alerts("12-06"))
                .containsExactly("ada: phys has used up its CPU-hours", "grace: phys has used up its CPU-hours");
        assertThat(server.mailTo("ada").get(0).prose())
                .contains("overspent by at least 10 CPU-hours", "Your own jobs used 15")
                .doesNotContain("Grace", "grace");
        run("bob", "12-06", 1);
        assertThat(alerts("12-07")).isEmpty();
    }

    @Test
    void aTopUpLetsTheLevelsFireAgainAndACutDoesNot() {
        assertThat(alerts("11-06")).hasSize(1);
        allocations("phys,90,2024-11-01,2025-12-31");
        assertThat(alerts("11-07")).isEmpty();
        allocations("phys,200,2024-11-01,2025-12-31");
        assertThat(alerts("11-08")).isEmpty();
        run("ada", "11-08", 90);
        assertThat(alerts("11-09")).containsExactly("grace: phys has used 85% of its CPU-hours");
    }

    @Test
    void noLevelIsAlertedWhileAnotherRowHasHours() {
        allocations("phys,100,2024-11-01,2025-10-31", "phys,50,2024-11-01,2025-03-31");
        assertThat(alerts("11-06")).isEmpty();
        run("ada", "11-06", 55);
        assertThat(alerts("11-07")).containsExactly("grace: phys has used 85% of its CPU-hours");
        run("ada", "11-07", 20);
        assertThat(alerts("11-08"))
                .contains("grace: phys has used up its CPU-hours")
                .hasSize(3);

        allocations("phys,100,2024-11-01,2025-10-31", "phys,50,2024-11-01,2025-03-31", "phys,30,2024-11-09,2025-01-31");
        assertThat(alerts("11-09")).isEmpty();
        run("ada", "11-09", 31);
        assertThat(alerts("11-10")).contains("grace: phys has used up its CPU-hours");
    }

    @Test
    void aSmallRowThatEndsLaterSilencesNeitherTheAlertNorTheReport() {
        allocations("phys,90,2024-11-01,2025-06-30", "phys,2,2024-11-01,2025-09-30");

        assertThat(alerts("11-06")).containsExactly("grace: phys has used 89% of its CPU-hours");
        site.files()
                .report("sponsors", "--start=2024-11-01", "--end=2024-11-05", "--as-of=2024-11-06")
                .ok();
        assertThat(site.files().prose("grace")).contains("WORTH A LOOK");
    }

    @Test
    void aNewNameOfTheClusterAndAnotherOrderRepeatNothing() {
        String header = "account,amount,start,end,resource,sponsor,cluster\n";
        String small = "phys,10,2024-11-01,2025-03-31,cpu-hours,grace,alder\n";
        String large = "phys,80,2024-11-01,2025-10-31,cpu-hours,grace,alder\n";
        site.files().write("allocations.csv", header + small + large);
        assertThat(alerts("11-06")).hasSize(1);

        site.files().write("allocations.csv", header + large + small);
        site.set("clusters.oak", "{aliases: [alder]}");
        assertThat(alerts("11-07")).isEmpty();
        site.set("clusters.oak", "{}").set("clusters.pine", "{aliases: [alder]}");
        assertThat(alerts("11-08")).isEmpty();
    }

    @Test
    void withMinutesLeftItRunsOutToday() {
        run("ada", "11-09", 1).seconds(20 * 3600 - 300);
        assertThat(watch("11-11").ok().out().replaceAll("\\s+", " ")).contains("runs out about Nov 11, 2024");
    }

    @Test
    void missingDataClearsNothingAndALowerBoundStillRaises() {
        site.set("safeguards.max-gap-days", 3);
        assertThat(alerts("11-20")).containsExactly("grace: phys has used at least 80% of its CPU-hours");
        site.files().write("empty.psv", Job.export(List.of()));
        watch("11-21", "--email", "--input", site.files().file("empty.psv")).ok();
        assertThat(alerts("11-22")).isEmpty();
    }

    @Test
    void theUnsubscribedListsApplyByRole() {
        site.set("mail.unsubscribed-sponsors", "[grace]").set("mail.unsubscribed-users", "[ada]");
        run("bob", "11-06", 20);
        assertThat(alerts("11-07")).containsExactly("bob: phys has used up its CPU-hours");
    }

    @Test
    void severalAlertsMakeOneMessageAndEachExpiryFiresOnce() {
        allocations("phys,100,2024-11-01,2024-11-30", "chem,100,2024-11-01,2024-11-30");
        run("cyd", "10-31", 1).with("Account", "chem");
        assertThat(alerts("11-06")).containsExactly("grace: phys has used 80% of its CPU-hours (and 1 more)");
        assertThat(server.mailTo("grace").get(0).prose())
                .contains("Allocation chem: 0 of 100", "Its last day is in 24 days, Nov 30, 2024");
        assertThat(alerts("11-22")).isEmpty();
        run("ada", "11-22", 15);
        assertThat(alerts("11-30")).containsExactly("grace: the CPU-hours of chem end on Nov 30, 2024");
        assertThat(server.mailTo("grace").get(0).prose()).contains("Its last day is today");
        assertThat(alerts("12-01")).isEmpty();
    }

    @Test
    void aLostStateSendsNothingTwiceAndLosesNothing() {
        run("bob", "11-06", 20);
        server.always(SmtpServer.Turn.RECIPIENT, "bob", "451 4.3.0 try later");
        watch("11-07", "--email").expect(1);
        assertThat(server.recipients()).containsExactly("ada", "grace");
        server.recover();
        Disk.delete(site.files().file("state"));
        watch("11-08", "--email").expect(3);
        watch("11-08", "--email", "--force", "state").ok();
        assertThat(server.recipients()).containsExactly("ada", "grace", "bob");
        assertThat(alerts("11-09")).isEmpty();
        site.run("status", "--check", "--as-of", "2024-11-09").ok();
    }

    @Test
    void theStoreServesTheOlderDaysOfAnAllocation() {
        allocations("phys,200,2024-08-01,2025-07-31");
        Stream.of("08-05", "08-20", "09-05", "09-20").forEach(day -> run("ada", day, 20));
        jobs.add(MailingSite.allYear("cyd").with("Account", "chem"));
        site.files().jobs(jobs);
        site.run("report", "sponsors", "--archive", "--start=2024-08-01", "--end=2024-09-30")
                .ok();
        site.files().write("calls.txt", "");
        assertThat(alerts("11-06")).containsExactly("grace: phys has used 80% of its CPU-hours");
        assertThat(site.files().read("calls.txt")).doesNotContain("2024-08", "2024-09");
    }

    @Test
    void theCheckFailsAfterThreeDaysWithoutAWatch() {
        alerts("11-06");
        site.run("status", "--check", "--as-of", "2024-11-08").ok();
        assertThat(site.run("status", "--check", "--as-of", "2024-11-09")
                        .expect(1)
                        .out())
                .contains("watch has not succeeded since 2024-11-06");

        assertThat(site.run("cancel", "watch").ok().out()).contains("no longer expects a daily watch");
        assertThat(site.run("status", "--check", "--as-of", "2024-11-09").out()).doesNotContain("watch");
    }

    @Test
    void anAlertThatWasRefusedGoesOutOnceTheAddressIsMended() {
        server.always(SmtpServer.Turn.RECIPIENT, "550 5.1.1 no such user");
        watch("11-10", "--email").expect(4);
        server.recover();
        assertThat(alerts("11-11")).isEmpty();

        site.files().write("people.csv", "netid,email,sponsor\nada,,grace\nbob,,grace\ngrace,hopper@example.edu,\n");
        assertThat(alerts("11-12")).singleElement().asString().startsWith("hopper");
        assertThat(alerts("11-13")).isEmpty();
    }

    @Test
    void aJobThatRunsThroughManyKeptDaysCountsOnce() {
        jobs.clear();
        allocations("phys,400,2024-10-01,2025-06-30");
        Job job = run("ada", "10-01", 1).with("State", "RUNNING");
        for (int day = 9; day <= 14; day++) {
            job.hours(24L * (day - 1) - 3);
            assertThat(alerts("10-%02d".formatted(day))).isEmpty();
        }
        job.hours(320).with("State", "COMPLETED");

        assertThat(alerts("10-25")).hasSize(1);
        assertThat(server.mailTo("grace").get(0).prose()).contains("320 of");
    }
}
