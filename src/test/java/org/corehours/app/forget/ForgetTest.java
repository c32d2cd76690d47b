package org.corehours.app.forget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.corehours.people.Traces;
import org.corehours.testing.Outcome;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.SmtpServer;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** zquill is the one who is forgotten. Her sponsor, marie, comes from people.csv, and is not the sponsor of her account. */
class ForgetTest extends WithDailySite {
    private static final String PERSON = "zquill|Zoë|O'Quinn";
    private static final String PSEUDONYM = "forgotten-1";

    private Search search;

    @BeforeEach
    void addThePerson() {
        search = new Search(files.folder());
        centre.daily("zquill", "chem", "alder", "10-01", "12-01")
                .allocations("chem,cpu-hours,14000,2024-10-01,2025-09-30");
        centre.people.putAll(Map.of("zquill", "marie,", "marie", ",Physics"));
        centre.site
                .set("people.names", "{zquill: \"Zoë O'Quinn\"}")
                .set("publish.folder", "public")
                .set("publish.ignore-private-data", true);
    }

    private Outcome forget(String today, String netid) {
        return centre.run(day(today), "forget", netid, "--yes").ok();
    }

    private List<String> outsideBills(String regex) {
        return search.filesWith(regex).stream()
                .filter(file -> !file.startsWith("archive/bills/"))
                .toList();
    }

    private List<Map<String, String>> withPseudonym(List<Map<String, String>> rows) {
        rows.stream()
                .filter(row -> row.get("netid").equals("zquill"))
                .forEach(row -> row.putAll(Map.of("netid", PSEUDONYM, "name", PSEUDONYM)));
        return rows;
    }

    @Test
    void onlyClosedBillsKeepThePersonAndNoFigureChanges() {
        slurm.add("zquill", day("12-01")).hours(60);
        report("12-02", "--email", "--months", 2).ok();
        centre.run(day("12-02"), "report", "users", "--email", "--start", "2024-11-01", "--end", "2024-11-30")
                .ok();
        close("12-02", "--email").ok();
        watch("12-02").ok();
        slurm.add("ada", day("10-09"));
        report("12-02", "--archive", "--months", 2).ok();
        files.write("state/corehours.mv.db.broken-1", "zquill").write("state/work/sponsors/slices/a.psv", "zquill");
        List<Map<String, String>> usage = withPseudonym(files.usage());
        String allocations = files.read("out/allocation-use.csv");
        Map<String, String> bills = centre.site.contents("archive/bills");
        Map<String, String> archive = centre.site.contents("archive");
        assertThat(search.filesWith("zquill"))
                .contains(
                        "archive/runs/2024-11-03.csv.gz",
                        "public/balances.json",
                        "archive/cluster_sponsor_user_1Oct2024_30Nov2024.csv.1");
        assertThat(search.filesWith("zquill@example.edu"))
                .contains("state/corehours.mv.db", "archive/receipts/users_2024-11-01_2024-11-30_1.txt");
        assertThat(search.filesWith("Zoë O'Quinn")).contains("state/corehours.mv.db");

        assertThat(centre.run(day("12-02"), "forget", "zquill").ok().out())
                .contains("zquill would become forgotten-1", "62 files in", "Nothing was changed");
        assertThat(centre.site.contents("archive")).isEqualTo(archive);
        assertThat(forget("12-02", "ZQuill").out())
                .contains("bills/2024-11", "people.csv", "site.yml")
                .doesNotContain("allocations.csv");
        assertThat(outsideBills(PERSON)).isEmpty();
        assertThat(files.file("public/balances.json")).content().contains(PSEUDONYM);

        server.forgetMail();
        assertThat(report("12-02", "--months", 2).ok().err()).doesNotContain("archive/runs");
        assertThat(files.usage()).containsExactlyInAnyOrderElementsOf(usage);
        assertThat(files.read("out/allocation-use.csv")).isEqualTo(allocations);
        report("12-02", "--email", "--months", 2).ok();
        close("12-02", "--email").ok();
        watch("12-02").ok();
        assertThat(server.mail()).isEmpty();

        // Her last job ends after she was forgotten. One more was waiting, and the record of another comes late.
        slurm.add("zquill", day("12-20")).submittedAt(SlurmRun.midnight(day("12-01")));
        slurm.add("zquill", day("11-20"));
        centre.people.remove("zquill");
        LocalDate january = LocalDate.of(2025, 1, 2);
        centre.run(january, "bill", "--close", "--email").ok();
        centre.run(january, "report", "sponsors", "--months", 2, "--email").ok();
        centre.run(january, "report", "users", "--email", "--start", "2024-12-01", "--end", "2024-12-31")
                .ok();
        assertThat(files.csv("archive/bills/2024-12/lines.csv"))
                .filteredOn(line -> !line.get("netid").equals("ada"))
                .extracting(line ->
                        String.join(" ", line.get("kind"), line.get("netid"), line.get("sponsor"), line.get("amount")))
                .containsExactly("usage forgotten-1 marie 8.00", "correction forgotten-1 marie 1.00");
        assertThat(server.recipients()).contains("ada", "marie").doesNotContain("zquill", PSEUDONYM);
        assertThat(search.filesWith(PERSON)).isNotEmpty().allMatch(file -> file.startsWith("archive/bills/2024-11/"));
        assertThat(centre.site.contents("archive/bills")).containsAllEntriesOf(bills);
    }

    @Test
    void aNetIdThatIsGivenAgainIsSomeoneNew() {
        close("12-02").ok();
        forget("12-02", "zquill");
        centre.people.put("zquill", "alan,");
        slurm.add("zquill", day("12-10"));
        centre.run(LocalDate.of(2025, 1, 2), "bill", "--close").ok();
        centre.run(
                        LocalDate.of(2025, 1, 2),
                        "report",
                        "users",
                        "--email",
                        "--start",
                        "2024-12-01",
                        "--end",
                        "2024-12-31")
                .ok();
        assertThat(lastMailTo("zquill")).contains("100 CPU-hours").doesNotContain("3,000");

        centre.run(LocalDate.of(2025, 1, 3), "forget", "zquill", "--yes").ok();
        slurm.add("ada", LocalDate.of(2025, 1, 5));
        centre.run(LocalDate.of(2025, 2, 2), "bill", "--close", "--force", "gap", "--correct", "2024-11,2024-12")
                .ok();
        assertThat(centre.charges("archive/bills/2024-12/lines.csv"))
                .containsOnlyKeys("2024-12 grace ada", "2024-12 marie forgotten-1", "2024-12 alan zquill");
        assertThat(centre.charges("archive/bills/2025-01/lines.csv")).containsOnlyKeys("2025-01 grace ada");
        assertThat(outsideBills(PERSON)).isEmpty();
    }

    @Test
    void anUnfinishedMailingGoesOnWithoutThePerson() {
        centre.site.set("mail.copies", "{grace: [zquill]}");
        server.on(SmtpServer.Turn.RECIPIENT, to -> to.startsWith("grace") ? null : "451 4.3.0 <" + to + "> is busy");
        report("12-02", "--email").expect(1);
        assertThat(server.recipients()).containsExactly("grace");
        server.recover();
        forget("12-02", "zquill");
        assertThat(search.filesWith(PERSON)).isEmpty();

        report("12-02", "--email").ok();
        assertThat(server.recipients()).containsExactly("grace", "marie", "staff");
        assertThat(lastMailTo("marie")).contains(PSEUDONYM, "3,000");

        centre.site.set("mail.copies", "{}");
        report("12-02", "--email", "--reissue", "--changed-only").ok();
        assertThat(server.recipients()).as("a pseudonym is no change").containsOnlyOnce("grace", "marie");
    }

    @Test
    void aForgottenSponsorKeepsTheirMonthsAndTheirAccountKeepsItsName() {
        centre.daily("bob", "marie", "alder", "11-01", "11-30").parents.put("marie", "science");
        centre.allocations("marie,cpu-hours,90000,2024-11-01,2025-09-30")
                .coordinators
                .put("marie", "marie");
        report("12-02", "--email").ok();
        close("12-02").ok();
        forget("12-02", "marie");
        server.forgetMail();

        report("12-02", "--email", "--reissue", "--force", "sponsors").ok();
        assertThat(server.recipients()).containsExactly("grace", "staff");
        assertThat(files.usage())
                .extracting(row -> String.join(" ", row.get("sponsor"), row.get("netid"), row.get("account")))
                .containsExactlyInAnyOrder("grace ada chem", "forgotten-1 zquill chem", "forgotten-1 bob marie");
        assertThat(close("12-02", "--email").expect(4).err()).contains("2024-11-002/forgotten-1: no usable address");
        assertThat(outsideBills("marie@|\"sponsor\":\"marie|(?m)^alder,marie,|,marie,(bob|zquill),cpu|marie,person"))
                .isEmpty();

        centre.people.put("zquill", "alan,");
        centre.run(LocalDate.of(2025, 1, 2), "bill", "--close", "--correct", "2024-11")
                .ok();
        assertThat(files.csv("archive/bills/2024-12/lines.csv"))
                .extracting(line -> line.get("kind"))
                .containsOnly("usage");
    }

    @Test
    void anInterruptedCommandStopsTheMailUntilItIsRepeated() {
        report("12-02", "--email").ok();
        Map<String, String> before = centre.site.contents("archive");
        forget("12-02", "zquill");
        Map<String, String> after = centre.site.contents("archive");

        // The files are replaced in the order of their names, and the index learns each new checksum first.
        before.forEach((name, text) -> {
            if (name.compareTo("runs/2024-11-15") > 0 && !name.equals("runs/index.json")) {
                files.write("archive/" + name, text.getBytes(ISO_8859_1));
            }
        });
        new Traces("zquill", PSEUDONYM, Set.of("zquill"), Set.of(), Set.of(), Set.of(), Set.of(), false, 0, Set.of())
                .write(files.file("archive/forgetting.json"));
        assertThat(close("12-02").expect(3).err()).contains("corehours forget zquill --yes");
        centre.run(day("12-02"), "forget", "ada", "--yes").expect(3);
        forget("12-03", "zquill");
        assertThat(centre.site.contents("archive")).isEqualTo(after);
    }

    @Test
    void aNetIdThatIsAnOrdinaryWordLeavesOtherGroupsLettersAlone() {
        centre.daily("of", "bio", "alder", "11-01", "11-30");
        report("12-02", "--email").ok();
        String before = lastMailTo("grace");

        forget("12-02", "of");
        report("12-02", "--email", "--resend", "grace,alan").ok();

        assertThat(server.mailTo("grace")).hasSize(2);
        assertThat(lastMailTo("grace")).contains(" of ").isEqualTo(before);
        assertThat(lastMailTo("alan")).contains(PSEUDONYM);
    }

    @Test
    void aSponsorWhoWasForgottenFirstDoesNotComeBack() {
        report("12-02", "--email").ok();

        forget("12-02", "marie");
        forget("12-02", "zquill");

        assertThat(outsideBills("marie")).isEmpty();
    }

    @Test
    void theSitesOwnFileIsNotEditedInTheArchiveEither() {
        String people = "netid,sponsor\nzquill,marie\n";
        files.write("archive/people.csv", people);
        centre.site.set("people.file", "archive/people.csv");

        assertThat(forget("12-02", "zquill").out()).containsSubsequence("files of yours", "archive/people.csv");
        assertThat(files.read("archive/people.csv")).isEqualTo(people);
    }

    @Test
    void aRequeuedJobKeepsThePseudonym() {
        SlurmRun first = slurm.add("zquill", day("12-01")).hours(30).endingAs("REQUEUED");
        watch("12-02").ok();
        forget("12-02", "zquill");
        slurm.add(new SlurmRun(Long.parseLong(first.id()), "zquill", first.end()));
        watch("12-04").ok();
        assertThat(search.filesWith(PERSON)).isEmpty();
        assertThat(centre.run(
                                day("12-04"),
                                "jobs",
                                "--user",
                                PSEUDONYM,
                                "--start",
                                "2024-12-02",
                                "--end",
                                "2024-12-03",
                                "--csv")
                        .ok()
                        .out()
                        .lines())
                .hasSize(3);
    }

    @Test
    void anUnfinishedCorrectionMustEndFirst() {
        report("12-02", "--email").ok();
        server.always(SmtpServer.Turn.GREETING, "421 4.3.2 down for maintenance");
        report("12-02", "--email", "--reissue").expect(1);
        assertThat(centre.run(day("12-02"), "forget", "zquill", "--yes")
                        .expect(3)
                        .err())
                .contains("corehours cancel sponsors");
        assertThat(files.file("archive/forgotten.json")).doesNotExist();
        centre.run(day("12-02"), "forget", "ada,zquill", "--yes").expect(2);
    }
}
