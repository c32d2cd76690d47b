package org.corehours.reports.monthly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.platform.Language.NUMBERS;

import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.platform.TextTable;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Showcase;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportsTest {
    private static final String DAY = "2026-11-02";
    private static final String PEOPLE =
            "netid,name,sponsor\ngrace,Grace Hopper,\nada,Ada Peña,grace\nbob,山田 太郎,grace\ncho,Zoe\u0308 Cho,marie\n";

    @TempDir
    Path folder;

    private Site smallSite(String moreSettings) {
        return new Site(folder)
                .settings("people: {file: people.csv}\n" + moreSettings)
                .write("people.csv", PEOPLE)
                .jobs(
                        Job.of("ada", DAY).hours(100).cpus(30).measured(0.87, 0.5),
                                Job.of("bob", DAY).hours(100).cpus(10).gpus(2),
                        Job.of("cho", DAY).hours(100).cpus(159),
                                Job.of("stray", DAY).hours(100).cpus(1));
    }

    @Test
    void aSponsorSeesMembersSharesRanksAndOwnedHardware() {
        Site site = smallSite("owned: [{sponsor: Grace, cluster: ALDER, gpus: 2.5, label: Hopper nodes}]");
        site.report("sponsors").ok();
        assertThat(site.prose("grace"))
                .containsSubsequence(
                        // The export has no run after the first days of November.
                        "Some days of this period are not on record",
                        "Grace Hopper",
                        "at least 4,000 CPU-hours at least 200 GPU-hours 2 jobs by 2 people",
                        "ada Ada Peña 3,000 75% 87% bob",
                        "山田 太郎 1,000 25% -- 200 --",
                        "4,000 of the 20,000 CPU-hours on alder (20%), and ranks 2 of 2",
                        "200 of the 200 GPU-hours (100%), and ranks 1 of 2",
                        "Hopper nodes (2.5 GPUs) could deliver 1,800 GPU-hours in this period; the group's use comes to 11%",
                        "(--) mean that it was not measured");
        assertThat(site.usage())
                .filteredOn(row -> row.get("sponsor").equals("grace"))
                .map(row -> Stream.of(
                                "cluster",
                                "netid",
                                "account",
                                "partition",
                                "cpu-hours",
                                "CPU-rank",
                                "CPU-eff",
                                "gpu-hours",
                                "GPU-rank",
                                "GPU-eff",
                                "mem-eff",
                                "jobs")
                        .map(row::get)
                        .collect(Collectors.joining(" ")))
                .containsExactlyInAnyOrder(
                        "alder ada phys cpu 3000 2/3 87% 0 N/A N/A 50% 1",
                        "alder bob phys gpu 1000 1/1 -- 200 1/1 -- -- 1");
        assertThat(site.prose("marie")).doesNotContain("GPU-hours", "WORTH A LOOK", "Hopper");
    }

    @Test
    void columnsLineUpWithAccentsAndCjk() {
        assertThat(TextTable.of("Name | >N\nPeña | 1\n山田 | 22\nZoe\u0308 | 333\n"))
                .isEqualTo("  Name    N\n  ----  ---\n  Peña    1\n  山田   22\n  Zoe\u0308   333\n");
    }

    @ParameterizedTest
    @CsvSource({
        "23, 100, 23%",
        "225, 1000, 22%",
        "996, 10000, 10%",
        "23, 1000, 2.3%",
        "1, 100, 1.0%",
        "96, 10000, 1.0%",
        "94, 10000, 0.9%",
        "4, 10000, under 0.1%",
        "0, 5, 0%",
        "0, 0, 0%",
        "30, 2, '1,500%'"
    })
    void sharesKeepTheDigitsThatMatter(double part, double whole, String text) {
        assertThat(NUMBERS.share(part, whole)).isEqualTo(text);
    }

    @Test
    void aSponsorsMailNamesNobodyOutsideTheGroupButTheUsersOfItsFilesets() throws Exception {
        Site site = smallSite("""
                storage:
                  file: storage.csv
                  projects: [{sponsor: grace, filesystem: fs, fileset: G}, {sponsor: marie, filesystem: fs, fileset: M}]
                  scratch: [{cluster: alder, filesystem: fs, fileset: root}]
                """)
                .write(
                        "storage.csv",
                        "filesystem,fileset,netid,bytes\nfs,G,visitor,5\nfs,M,lodger,5\nfs,M,ada,5\nfs,root,cho,7\nfs,root,ada,7\nfs,root,stray,7\n");
        site.report("sponsors").ok();
        String attachment =
                new String(parts(site, "grace").getBodyPart(1).getInputStream().readAllBytes(), UTF_8);
        assertThat(attachment.lines().skip(1))
                .containsExactlyElementsOf(site.read("out/usage.csv")
                        .lines()
                        .filter(line -> line.startsWith("alder,grace,"))
                        .toList());
        for (String part : List.of(site.read("out/reports/grace.txt"), site.read("out/reports/grace.html"))) {
            assertThat(part + attachment)
                    .contains("ada", "bob", "visitor")
                    .doesNotContainPattern("(?i)\\b(cho|marie|stray|lodger)\\b");
        }
    }

    private static Multipart parts(Site site, String netid) throws Exception {
        try (var in = Files.newInputStream(site.file("out/reports/" + netid + ".eml"))) {
            return (Multipart) new MimeMessage(null, in).getContent();
        }
    }

    @Test
    void aPageForAGroupOf100IsWholeAndUnclipped() throws Exception {
        Site site = Showcase.write(folder);
        site.report("sponsors", "--months=3", "--quiet").ok();
        var html = ((Multipart) parts(site, "big").getBodyPart(0).getContent()).getBodyPart(1);
        assertThat(html.getContentType()).startsWith("text/html");
        assertThat(html.getSize()).isBetween(20_000, 100_000);
        assertThat((String) html.getContent())
                .contains("Castellano98")
                .doesNotContain("<script", "<svg", "<img", "flex", "grid");
        assertThat(site.prose("big")).contains("member98");
    }

    @Test
    void textAndHtmlCarryTheSameFiguresAndProseIsWrapped() {
        Site site = Showcase.write(folder);
        site.report("users", "--months=3", "--as-of=2026-12-15", "--only=wasteful")
                .ok();
        String text = site.read("out/reports/wasteful.txt");
        String page = site.read("out/reports/wasteful.html").replaceAll("(?s)<style.*?</style>|<[^>]*>|&#?\\w+;", " ");
        assertThat(figuresIn(page)).hasSizeGreaterThan(25).isEqualTo(figuresIn(text));
        assertThat(text.lines().filter(line -> !line.strip().contains("  ")))
                .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(78));
    }

    private static Set<String> figuresIn(String text) {
        return Pattern.compile("\\d+([,./]\\d+)*%?")
                .matcher(text)
                .results()
                .map(match -> match.group())
                .collect(Collectors.toSet());
    }

    @Test
    void namesStayTextInTablesAndPages() {
        Site site = smallSite("")
                .write("people.csv", "netid,name,sponsor\ngrace,\"<b>{{site}}\r\n\u001b[2J\",\nada,<i>|x,grace\n");
        site.report("sponsors").ok();
        assertThat(site.prose("grace")).contains("group of <b>{{site}} [2J", "ada <i>|x 3,000");
        assertThat(site.read("out/reports/grace.html"))
                .contains("&lt;b&gt;{{site}}", "&lt;i&gt;|x")
                .doesNotContain("\u001b");
    }

    @Test
    void theDigestListsWhatToLookInto() {
        Site site = new Site(folder)
                .settings(
                        "people: {file: people.csv}\nmail: {unsubscribed-sponsors: [grace]}\nsafeguards: {max-rejected: 0.5}")
                .write("people.csv", PEOPLE)
                .write("jobs.psv", """
                JobID|User|Partition|State|Start|ElapsedRaw|TimelimitRaw|AllocTRES
                1|ada|cpu|RUNNING|2026-11-02T00:00:00|90001|60|cpu=1
                2|cho|gpu|RUNNING|2026-11-02T00:00:00|90000|60|cpu=1,gres/gpu=1
                3|stray|cpu|COMPLETED|2026-11-02T00:00:00|100800|60|cpu=1
                4|ada|cpu|COMPLETED|2026-11-02T00:00:00|-5|60|cpu=1
                """);
        assertThat(site.report("sponsors").ok().out().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "Digest of the sponsors mailing",
                        "0% of them measured",
                        "Unsubscribed: grace",
                        "runawayjobs): job 1 on cluster *",
                        "Rejected: ",
                        "jobs.psv:5: ElapsedRaw",
                        "Without an address: grace, marie",
                        "Without a sponsor: stray",
                        "Without a name: marie, stray",
                        "cluster cpu 29 2 2",
                        "cluster gpu GPU 25 25 1 1",
                        "4 read: 3 counted");
    }

    @Test
    void aSiteOverridesTemplatesFileByFile() {
        Site site = smallSite("mail: {templates: own, subject: '{{site}} for {{name}}, {{period}}'}")
                .write("own/definitions.txt", "\ufeffSee the wiki, {{name}}.\r\n{{> extra.txt}}")
                .write("own/extra.txt", "Thanks.\n")
                .write("own/sponser.html", "");
        Outcome outcome = site.report("sponsors").ok();
        assertThat(outcome.out())
                .contains(
                        "Subject: Research Computing for Grace Hopper, Nov 1, 2026 - Nov 30, 2026",
                        "See the wiki, Grace Hopper.\nThanks.\n",
                        "PEOPLE");
        assertThat(outcome.err()).contains("sponser.html overrides no template").doesNotContain("extra.txt");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{{nmae}}|nmae",
                "{{#clusters}}|clusters",
                "{{> gone.txt}}|gone.txt",
                "{{> sponsor.txt}}|includes itself"
            })
    void aFaultyTemplateIsNamedWithItsCause(String text, String cause) {
        Site site = smallSite("mail: {templates: own}").write("own/sponsor.txt", "Dear all,\n" + text);
        assertThat(site.report("sponsors").expect(2).err()).contains("own/sponsor.txt", cause);
    }

    @Test
    void theCostliestFailuresGetADebugScriptUnderSlurmsNameForTheirCluster() {
        var jobs = new ArrayList<>(List.of(
                Job.of("ada", DAY).with("JobID", 99).hours(50),
                Job.of("ada", DAY).with("JobID", 7).with("State", "NODE_FAIL")));
        IntStream.rangeClosed(1, 12)
                .forEach(n -> jobs.add(Job.of("bob", DAY)
                        .with("JobID", n)
                        .with("Cluster", "larch2")
                        .with("State", "FAILED")
                        .hours(n)));
        Site site = new Site(folder)
                .settings("clusters: {larch: {aliases: [larch2]}}\nsbatch: {partition: h100}")
                .jobs(jobs);
        site.report("sponsors", "--archive").ok();
        for (String place : List.of("out", "archive")) {
            assertThat(site.read(place + "/scripts/debug_larch2_1Nov2026_30Nov2026.sh"))
                    .containsPattern("JOBIDS=.12 11 10 9 8 7 6 5 4 3.\n")
                    .contains("larch2");
            assertThat(site.read(place + "/scripts/debug_alder_1Nov2026_30Nov2026.sh"))
                    .containsPattern("JOBIDS=.7.\n");
            assertThat(site.read(place + "/scripts/multi-node.sbatch")).contains("--partition=h100");
        }
    }
}
