package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClosingTest extends WithBillingSite {
    private final Job ada = job("ada", "phys", "10-31", 24);
    private final Job bob = job("bob", "chem", "11-10", 3);
    private final Job cyd = job("cyd", "chem", "11-29", 5);

    @BeforeEach
    void runJobs() {
        site.files().jobs(ada, bob, cyd);
    }

    @Test
    void aDryRunPrintsTheTotalsAndStoresNothing() {
        assertThat(bill("11").ok().out())
                .containsPattern("2024-11-001 +chem +grace, hal +8.00")
                .containsPattern("All +18.00")
                .contains("not closed");
        assertThat(site.files().read("out/lines.csv"))
                .startsWith(
                        "month,cluster,partition,account,sponsor,netid,item,hours,rate,amount,currency,qos,fund,kind,for-month,reason,statement\r\n");
        assertThat(site.files().read("out/totals.csv").lines())
                .containsExactly(
                        "month,fund,sponsor,amount,currency,statement",
                        "2024-11,chem,grace,3.00,USD,2024-11-001",
                        "2024-11,chem,hal,5.00,USD,2024-11-001",
                        "2024-11,phys,grace,10.00,USD,2024-11-002");
        assertThat(site.files().file("archive")).doesNotExist();
    }

    @Test
    void theLastMonthIsTheDefaultAndSacctIsTheInput() {
        assertThat(site.run("bill", "--close").ok().err()).doesNotContain("warning");
        assertThat(site.contents("archive/bills").keySet())
                .containsExactly(
                        "2024-11/lines.csv",
                        "2024-11/rates.json",
                        "2024-11/statements/chem.html",
                        "2024-11/statements/phys.html",
                        "2024-11/terms.json",
                        "2024-11/totals.csv");
    }

    @Test
    void nothingChangesAClosedBillAndReportsShowIt() {
        close("11").ok();
        Map<String, String> closed = site.contents("archive/bills");
        site.set("charges.rates", "[{cpu-hour: 7}]").files().jobs(ada, bob.hours(4), cyd);
        assertThat(close("11").ok().err()).contains("closed already");
        site.email("--months", 2, "--out", site.files().file("out")).ok();
        assertThat(rows("out/charges.csv", "month", "netid", "sponsor", "amount"))
                .containsExactly(
                        "2024-10 ada grace 98.00",
                        "2024-11 ada grace 10.00",
                        "2024-11 bob grace 3.00",
                        "2024-11 cyd hal 5.00");
        assertThat(site.contents("archive/bills")).isEqualTo(closed);
    }

    @ParameterizedTest
    @CsvSource({"2024-11-01, 2024-11-14, 4.00", "2024-11-15, 2024-11-30, 5.00"})
    void aPartOfAClosedMonthShowsOnlyItsOwnHoursAtTheRatesOfTheBill(String start, String end, String amount) {
        site.files().jobs(job("ada", "phys", "11-10", 4), job("ada", "phys", "11-29", 5));
        close("11").ok();
        site.set("charges.rates", "[{cpu-hour: 7}]");

        String warnings = site.report(
                        MailingSite.DUE,
                        "sponsors",
                        "--start",
                        start,
                        "--end",
                        end,
                        "--out",
                        site.files().file("out"))
                .ok()
                .err();

        assertThat(rows("out/charges.csv", "month", "amount")).containsExactly("2024-11 " + amount);
        assertThat(warnings).contains("the period holds only part of a month");
    }

    @Test
    void forcingAFallInTheHistoryDoesNotAlsoAcceptAClusterThatIsAbsent() {
        site.set("safeguards.max-gap-days", 3);
        for (String month : List.of("10", "11")) {
            Stream<Job> birch =
                    month.equals("10") ? everyDay(month, 2).map(job -> job.with("Cluster", "birch")) : Stream.empty();
            site.files().jobs(Stream.concat(everyDay(month, 2), birch).toArray(Job[]::new));
            site.report(
                            LATER,
                            "sponsors",
                            "--archive",
                            "--start",
                            "2024-" + month + "-01",
                            "--end",
                            YearMonth.parse("2024-" + month).atEndOfMonth())
                    .ok();
        }
        site.files().jobs(everyDay("11", 1).toArray(Job[]::new));

        assertThat(close("11", "--force", "history").expect(3).err()).contains("safeguard gap", "birch has no record");
    }

    @Test
    void aFallBelowTheSponsorsHistoryRefusesABillAndItsCorrectionUntilItIsForced() {
        site.files().jobs(everyDay("11", 4).toArray(Job[]::new));
        site.report(MailingSite.DUE, "sponsors", "--archive").ok();

        site.files().jobs(everyDay("11", 2).toArray(Job[]::new));
        assertThat(close("11").expect(3).err()).contains("safeguard history");
        close("11", "--force", "history").ok();
        assertThat(lines("amount")).containsExactly("60.00");

        site.files().jobs(Stream.concat(everyDay("11", 1), everyDay("12", 1)).toArray(Job[]::new));
        assertThat(close("12", "--correct", "2024-11").expect(3).err()).contains("safeguard history");
        close("12", "--correct", "2024-11", "--force", "history").ok();
        assertThat(lines("for-month", "amount")).containsExactly("2024-12 31.00", "2024-11 -30.00");
    }

    @Test
    void anInputMayLackTheStoredDaysThatAPurgeExplainsAndNoOthers() {
        site.set("safeguards.max-gap-days", 3).files().jobs(everyDay("11", 1).toArray(Job[]::new));
        site.report(MailingSite.DUE, "sponsors", "--archive").ok();

        site.files().jobs(everyDay("11", 1).limit(20).toArray(Job[]::new));
        assertThat(close("11").expect(3).err()).contains("safeguard history", "2024-11-15 to 2024-11-30");

        site.files().jobs(everyDay("11", 1).skip(10).toArray(Job[]::new));
        close("11").ok();
        assertThat(lines("amount")).containsExactly("30.00");
    }

    private static Stream<Job> everyDay(String month, long hours) {
        return IntStream.rangeClosed(1, YearMonth.parse("2024-" + month).lengthOfMonth())
                .mapToObj(day -> job("ada", "phys", "%s-%02d".formatted(month, day), hours)
                        .with("JobID", month + day));
    }

    @Test
    void aMonthThatIsNotOverCannotBeForced() {
        assertThat(site.run("bill", "--month", "2024-12", "--close", "--force", "gap,runaway,unpriced,rates")
                        .expect(3)
                        .err())
                .contains("is not over");
    }

    @Test
    void aGapRefusesUntilItIsForced() {
        site.set("safeguards.max-gap-days", 3);
        assertThat(close("11").expect(3).err()).contains("safeguard gap", "The bill was not closed");
        assertThat(site.files().file("archive/bills/2024-11")).doesNotExist();
        close("11", "--force", "gap").ok();
    }

    @Test
    void aRunawayJobRefusesUntilItIsForced() {
        site.files()
                .write(
                        "jobs.psv",
                        "JobID|User|Cluster|Account|Partition|State|Start|End|ElapsedRaw|TimelimitRaw|NCPUS|AllocTRES\n"
                                + "1|ada|alder|phys|cpu|RUNNING|1732924800|Unknown|864000|60|1|cpu=1\n");
        assertThat(close("11").expect(3).err()).contains("safeguard runaway", "ada on alder");
        close("11", "--force", "runaway").ok();
        assertThat(lines("amount")).as("the hour of its time limit").containsExactly("1.00");
    }

    @Test
    void hoursWithoutAPriceStayOnAForcedBill() {
        site.set("charges.rates", "[{account: phys, cpu-hour: 1}]");
        assertThat(close("11").expect(3).err()).contains("safeguard unpriced");
        close("11", "--force", "unpriced").ok();
        assertThat(lines("netid", "hours", "amount")).containsExactly("ada 10 10.00", "bob 3", "cyd 5");
        assertThat(site.files().read("out/statements/chem.html")).contains("no rate yet");
    }

    @Test
    void aChangedBillIsNeverBuiltUpon() {
        close("10").ok();
        site.files()
                .write(
                        "archive/bills/2024-10/lines.csv",
                        site.files().read("archive/bills/2024-10/lines.csv").replace("14.00", "4.00"));
        assertThat(close("11").expect(3).err()).contains("safeguard state", "2024-10/lines.csv has been changed");
    }

    @Test
    void statementsGoOnceToTheFundOrElseToEachSponsor() {
        funds("account,fund,email\nphys,007,office@example.edu\nchem,008,\n");
        site.set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 1);
        close("11").ok();
        site.files().write("jobs.psv", "");
        close("11", "--email").ok();
        close("11", "--email").ok();
        assertThat(server.recipients()).containsExactlyInAnyOrder("office", "grace", "hal", "staff");
        assertThat(server.mailTo("office").get(0).subject()).endsWith("statement 2024-11-001 for 007, November 2024");
        assertThat(server.mailTo("office").get(0).raw())
                .contains("statement-2024-11-001.html")
                .doesNotContain("List-Unsubscribe");
        assertThat(server.mailTo("office").get(0).part("text/plain").lines().findFirst())
                .contains("Research Computing: statement 2024-11-001");
        assertThat(server.mailTo("hal").get(0).prose()).contains("is 5.00 USD", "only your part");
        assertThat(server.mailTo("staff").get(0).subject()).isEqualTo("The bill for November 2024: 18.00 USD");
    }

    @Test
    void aMailingThatTheServerStoppedCarriesOn() {
        server.always(SmtpServer.Turn.GREETING, "421 4.3.2 down for maintenance");
        close("11", "--email").expect(1);
        server.recover();
        close("11", "--email").ok();
        assertThat(server.recipients()).containsExactlyInAnyOrder("grace", "grace", "hal");
        assertThat(site.run("status").ok().out()).contains("bill");
    }

    @Test
    void aStatementWithoutAnAddressNeedsAttention() {
        site.files().jobs(job("zed", "phys", "11-03", 1));
        assertThat(close("11", "--email").expect(4).err()).contains("2024-11-001", "--resend");
    }
}
