package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.sponsors;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.corehours.testing.Cli;
import org.corehours.testing.Mail;
import org.corehours.testing.Outcome;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

class YearOfCronTest extends WithMailingSite {
    private static final LocalDate NEW_YEAR = LocalDate.parse("2024-01-01");

    @Test
    void eachPeriodIsMailedOnceAndStateStaysBounded() {
        var random = new Random(2024);
        site.groups(10).set("mail.keep-days", 40);
        List<Integer> exits = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>();

        for (LocalDate day : NEW_YEAR.datesUntil(NEW_YEAR.plusYears(1)).toList()) {
            if (random.nextInt(4) == 0) {
                continue;
            }
            // In June, the mail server is away for longer than a new mailing may be late.
            boolean mailIsDown = random.nextInt(4) == 0 || (day.getMonthValue() == 6 && day.getDayOfMonth() < 12);
            boolean slurmIsDown = random.nextInt(5) == 0;
            server.always(Turn.GREETING, mailIsDown ? "421 4.3.2 down" : "220 ready");
            site.program(
                    "sacct", slurmIsDown ? "exit 1" : "cat '" + site.files().file("jobs.psv") + "'");

            Outcome outcome = Cli.cli()
                    .at(day.atTime(6, 17).toInstant(ZoneOffset.UTC))
                    .run(
                            "report",
                            "sponsors",
                            "--email",
                            "--quiet",
                            "--basepath",
                            site.files().folder());

            assertThat(outcome.exit()).as("%s: %s", day, outcome.err()).isIn(0, mailIsDown || slurmIsDown ? 1 : 0);
            exits.add(outcome.exit());
            if (day.getDayOfMonth() > 20) {
                sizes.add(site.contents("state").values().stream()
                        .mapToInt(String::length)
                        .sum());
            }
        }

        List<String> months = IntStream.range(-1, 11)
                .mapToObj(month ->
                        DateTimeFormatter.ofPattern("'('MMM d, uuuu", Locale.US).format(NEW_YEAR.plusMonths(month)))
                .toList();
        for (String sponsor : sponsors(10)) {
            assertThat(server.mailTo(sponsor))
                    .zipSatisfy(
                            months, (mail, month) -> assertThat(mail.subject()).contains(month));
        }
        assertThat(exits)
                .as("outages that got in the way")
                .filteredOn(exit -> exit == 1)
                .hasSizeGreaterThan(5);
        int firstQuarter = Collections.max(sizes.subList(0, sizes.size() / 4));
        assertThat(Collections.max(sizes)).isLessThan(firstQuarter * 3 / 2);
    }

    @Test
    void calendarMonthsGoOutOnceEachWhateverIsSentByHand() {
        site.set("site.user-months", "calendar");
        for (int month = 1; month <= 12; month++) {
            for (int day : new int[] {1, 15}) {
                Cli cron = Cli.cli()
                        .at(LocalDate.of(2024, month, day).atTime(6, 17).toInstant(ZoneOffset.UTC));
                cron.run("send", "users", "u01", "--basepath", site.files().folder())
                        .ok();
                cron.run(
                                "report",
                                "users",
                                "--email",
                                "--basepath",
                                site.files().folder())
                        .ok();
            }
        }
        assertThat(server.mailTo("u01")).hasSize(36);
        assertThat(server.mailTo("u02"))
                .extracting(Mail::subject)
                .hasSize(12)
                .doesNotHaveDuplicates()
                .allMatch(subject -> subject.matches(".*\\(\\w+ 1, .*"));
        assertThat(server.mailTo("u02").get(11).prose()).contains("Nov 2024, compared with Oct 2024");
        assertThat(site.report(Instant.parse("2025-01-08T06:00:00Z"), "users", "--email")
                        .expect(3)
                        .err())
                .contains("too-late", "due on 2025-01-01");
    }
}
