package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.corehours.testing.Job;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.Test;

/** Runs watch on the days of a quarter. Ada uses 10 CPU-hours a day, at 10:00. */
class QuarterTest extends WithWatchedSite {
    private static final String FIRST = "phys,200,2024-07-01,2024-08-31";
    private static final String TOP_UP = "phys,800,2024-07-26,2024-08-31";

    private final List<String> arrived = new ArrayList<>();
    private Job runaway;

    @Test
    void eachAlertArrivesExactlyOnce() {
        allocations(FIRST);
        site.set("mail.copies", "{grace: [office@example.edu]}");
        for (LocalDate day :
                LocalDate.of(2024, 7, 1).datesUntil(LocalDate.of(2024, 10, 1)).toList()) {
            String date = day.toString().substring(5);
            happen(date);
            if (!isBetween(date, "07-16", "07-22")) {
                watchAndNote(date);
            }
            run("ada", date, 10);
        }
        assertThat(arrived)
                .containsExactly(
                        // The watch was not run while the use passed 80%, so only the more urgent level is sent.
                        "07-23 ada: phys has used up its CPU-hours",
                        "07-23 grace: phys has used up its CPU-hours",
                        "07-23 office: phys has used up its CPU-hours",
                        // The top-up is a second row. A runaway then seems to use it up, until its record is mended.
                        "07-28 ada: phys has used up its CPU-hours",
                        "07-28 bob: phys has used up its CPU-hours",
                        "07-28 grace: phys has used up its CPU-hours",
                        "07-28 office: phys has used up its CPU-hours",
                        // After the top-up to 1,000, much is left 30 days before the end. The renewal comes before the
                        // 7 days.
                        "08-01 grace: the CPU-hours of phys end on Aug 31, 2024",
                        "08-01 office: the CPU-hours of phys end on Aug 31, 2024",
                        // The true alert comes when a large job takes the use past 80%.
                        "08-26 grace: phys has used 86% of its CPU-hours",
                        "08-26 office: phys has used 86% of its CPU-hours",
                        // The renewal of 200 passes 80% on the 17th, while the mail server is down.
                        "09-19 grace: phys has used 90% of its CPU-hours",
                        "09-19 office: phys has used 90% of its CPU-hours",
                        "09-21 ada: phys has used up its CPU-hours",
                        "09-21 grace: phys has used up its CPU-hours",
                        "09-21 office: phys has used up its CPU-hours");
        assertThat(site.files().file("archive/history")).doesNotExist();
        assertThat(site.contents("archive/runs"))
                .as("the index, and each day but the last")
                .hasSize(1 + 91);
    }

    private void happen(String date) {
        switch (date) {
            case "07-26" -> allocations(FIRST, TOP_UP);
            case "07-28" -> runaway = run("bob", "07-27", 50).hours(20).with("State", "RUNNING");
            case "07-29" -> runaway.seconds(0).with("State", "FAILED");
            case "08-20" -> allocations("phys,200,2024-09-01,2025-08-31", TOP_UP, FIRST);
            case "08-26" -> run("ada", "08-25", 300);
            case "09-17" -> server.always(SmtpServer.Turn.GREETING, "421 4.3.2 down for maintenance");
            case "09-19" -> server.recover();
            default -> {}
        }
    }

    private void watchAndNote(String date) {
        server.forgetMail();
        site.files().write("calls.txt", "");
        watch(date, "--email", "--quiet").expect(isBetween(date, "09-17", "09-18") ? 1 : 0);
        received().forEach(mail -> arrived.add(date + " " + mail));
        // The first listing has no job, so it records no day.
        if (!Set.of("07-01", "07-02", "07-23").contains(date)) {
            assertThat(site.files().read("calls.txt").lines()).allMatch(call -> call.contains(" -X "));
            assertThat(daysAskedFor()).as(date).isEqualTo(8);
        }
    }

    private long daysAskedFor() {
        return Pattern.compile("-S (\\S+)T\\S+ -E (\\S+)T")
                .matcher(site.files().read("calls.txt"))
                .results()
                .mapToLong(
                        call -> ChronoUnit.DAYS.between(LocalDate.parse(call.group(1)), LocalDate.parse(call.group(2))))
                .sum();
    }

    private static boolean isBetween(String date, String first, String last) {
        return date.compareTo(first) >= 0 && date.compareTo(last) <= 0;
    }
}
