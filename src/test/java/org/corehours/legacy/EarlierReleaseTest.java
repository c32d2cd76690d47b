package org.corehours.legacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.Releases;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each release must carry on from the files of every earlier one. */
class EarlierReleaseTest extends WithMailingSite {

    @BeforeEach
    void fourSponsorsAndAnAdministrator() {
        site.groups(4).set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0.0", "1.1.0", "1.2.0", "2.0.0"})
    void finishesAMailingThatWasKilled(String release) {
        Releases.unpack(release, site.files());
        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "refused", 1, "uncertain", 1, "pending", 1));

        assertThat(site.email().expect(4).err()).contains("refused: s02", "uncertain: s03");
        site.email("--resend", "s03").ok();

        assertThat(server.recipients()).containsExactly("s04", "staff", "s03");
        assertThat(server.mailTo("s04").get(0).prose()).contains("Sponsor 04", "2,880");
        assertThat(server.mailTo("staff").get(0).prose()).contains("Reports sent: 2", "Uncertain: s03");

        site.report(daysLater(30), "sponsors", "--email").ok();
        assertThat(server.mailTo("s01").get(0).prose()).as("the trend").contains("2,976", "2,880");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0.0", "1.1.0", "1.2.0"})
    void keepsTheHoursThatSlurmHasPurgedSince(String release) {
        Releases.unpack(release, site.files());
        Map<String, String> history = site.contents("archive/history");
        site.jobs(MailingSite.daily("u01", "alder", "12-01", "12-31"));

        site.email().expect(4);
        site.report(daysLater(30), "sponsors", "--email", "--months", 2).ok();

        assertThat(server.mailTo("s01").get(0).prose())
                .contains("3,004 CPU-hours", "Nov 2024 2,880")
                .doesNotContain("at least");
        assertThat(site.contents("archive/earlier/history")).isEqualTo(history);
    }

    @Test
    void aMonthThatItBilledCannotBeCorrectedWithoutItsRuns() {
        Releases.unpack("1.2.0", site.files());
        billAndWatch();
        site.jobs(MailingSite.daily("u01", "alder", "10-20", "11-30"));

        assertThat(site.run("bill", "--close", "--correct=2024-10", "--force=gap,history")
                        .expect(3)
                        .err())
                .contains("the store lacks runs of 2024-10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0.0", "1.1.0"})
    void keepsTheRecordedSponsors(String release) {
        Releases.unpack(release, site.files());
        site.email().expect(4);
        site.files().write("people.csv", site.files().read("people.csv").replace(",s01\n", ",s04\n"));

        site.report(daysLater(30), "sponsors", "--email", "--months", 2).expect(0);

        assertThat(server.mailTo("s01").get(0).prose()).contains("2,880 CPU-hours", "Dec 2024 0");
    }

    @Test
    void aReissueOfTheSameFiguresMailsOnlyThoseWhoHaveNotHadThem() {
        Releases.unpack("1.1.0", site.files());
        site.email().expect(4);
        server.forgetMail();

        site.email("--reissue", "--changed-only").ok();

        assertThat(server.recipients())
                .as("the report for s02 had been refused")
                .containsExactly("s02", "staff");
    }

    @Test
    void theFirstReleasesCrontabCarriesOnInItsBasePath() throws IOException {
        Releases.unpack("1.0.0", site.files());
        for (Path file : Disk.list(Releases.COPIES.resolve("1.0.0-templates"))) {
            site.files().write("mail-templates/" + file.getFileName(), Files.readAllBytes(file));
        }
        site.files().write("mail-templates/definitions.txt", "Our own words.\n");
        site.set("mail.templates", "mail-templates").set("allocations.file", "allocations.csv");
        site.files()
                .write(
                        "allocations.csv",
                        "account,resource,amount,start,end,sponsor\nphys,cpu-hours,900000,2024-11-01,2025-10-31,s01\n");
        String november = site.files().read(MailingSite.ARCHIVED);

        cron("sponsors", 0).expect(4);
        assertThat(server.recipients()).containsOnlyOnce("s04").doesNotContain("s01", "s02", "s03");
        server.forgetMail();
        cron("users", 13).ok();
        cron("sponsors", 31).ok();
        cron("sponsors", 32).ok();

        assertThat(server.recipients())
                .filteredOn(netid -> !netid.equals("staff"))
                .containsExactlyInAnyOrder("u01", "u02", "u03", "u04", "s01", "s02", "s03", "s04");
        assertThat(server.mailTo("s01").get(0).prose())
                .contains("Our own words.", "ALLOCATIONS", "phys: 23,424 of 900,000", "2,880");
        assertThat(site.files().read(MailingSite.ARCHIVED)).isEqualTo(november);
    }

    /** The site in the copy mails single months. */
    private Outcome cron(String type, int day) throws IOException {
        String entry = Files.readAllLines(Releases.COPIES.resolve("1.0.0-crontab")).stream()
                .filter(line -> line.contains("@COREHOURS@ report " + type))
                .findFirst()
                .orElseThrow();
        return Cli.cli()
                .at(daysLater(day))
                .run(Stream.of(entry.replaceFirst(".*@COREHOURS@ ", "")
                                .replace("--months 3", "--months 1")
                                .split(" "))
                        .map(word ->
                                word.replace("@BASEPATH@", site.files().folder().toString()))
                        .toList());
    }

    @Test
    @EnabledIfSystemProperty(named = "corehours.release", matches = ".+")
    void writesTheCopyOfThisRelease() {
        String copy = System.getProperty("corehours.release");
        billAndWatch();
        site.run("bill", "--close", "--month=2024-10").ok();
        site.run("watch", "--email").ok();
        server.forgetMail();
        server.always(Turn.RECIPIENT, "s02", "550 5.1.1 no such user").on(Turn.DOT, recipient -> {
            if (recipient.startsWith("s03")) {
                Releases.pack(copy, site);
            }
            return null;
        });

        site.email().expect(4);

        assertThat(Releases.COPIES.resolve(copy + ".zip")).exists();
    }

    private void billAndWatch() {
        site.set("charges.currency", "USD")
                .set("charges.rates", "[{cpu-hour: 0.01}]")
                .set("allocations.file", "allocations.csv");
        site.files()
                .write(
                        "allocations.csv",
                        "account,resource,amount,start,end,sponsor\nphys,cpu-hours,28000,2024-10-01,2025-09-30,s01\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.2.0", "2.0.0"})
    void buildsOnAClosedBillAndRepeatsNoAlert(String release) {
        Releases.unpack(release, site.files());
        billAndWatch();
        site.set("charges.rates", "[{cpu-hour: 0.02}]");

        assertThat(site.run("bill", "--close", "--correct=2024-10").ok().out())
                .containsPattern("phys .* 119.04 +349.44");
        site.run("watch", "--email").ok();
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void aReportOfOnlyAnAllocationIsNoChangeAfterAReleaseThatSentNoSuchReports() {
        Releases.unpack("1.1.0", site.files());
        site.email().expect(4);
        site.set("allocations.file", "allocations.csv").set("people.names", "{dean: The Dean}");
        site.files()
                .write(
                        "allocations.csv",
                        "account,resource,amount,start,end,sponsor\nphys,cpu-hours,900000,2024-11-01,2025-10-31,dean\n");

        site.email("--reissue", "--changed-only").ok();
        assertThat(server.recipients()).doesNotContain("dean");

        site.email("--reissue").ok();
        assertThat(server.recipients()).contains("dean");
    }
}
