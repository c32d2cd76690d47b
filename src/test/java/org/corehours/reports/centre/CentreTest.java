package org.corehours.reports.centre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.reports.centre.CentrePages.lines;
import static org.corehours.reports.centre.CentrePages.prose;
import static org.corehours.reports.centre.CentrePages.sum;
import static org.corehours.testing.Cli.corehours;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CentreTest {
    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sacct-T", "sacct", "sacct-iso", "sacct-steps"})
    void departmentsAddUpToTheUsageTable(String export) throws IOException {
        site.write("jobs.psv", Files.readAllBytes(Path.of("src/test/resources/cases/sreport", export + ".txt")));
        site.report("sponsors", "--start=2026-06-01", "--end=2026-06-30").ok();
        List<Map<String, String>> usage = site.usage();
        site.report("centre", "--start=2026-06-01", "--end=2026-06-30").ok();
        for (String column : List.of("cpu-seconds", "gpu-seconds", "billing-seconds", "jobs")) {
            assertThat(sum(site.csv("out/departments.csv"), column))
                    .as(column)
                    .isPositive()
                    .isEqualTo(sum(usage, column));
        }
    }

    @Test
    void aJobIsCutAtTheMonthsAndCountedOnce() {
        site.jobs(Job.of("ada", "2026-10-10").hours(24 * 30).cpus(1))
                .report("center", "--months=2")
                .ok();
        assertThat(site.read("out/departments.csv"))
                .startsWith("month,department,sponsor,cluster,cpu-seconds,gpu-seconds,billing-seconds,jobs,people\r\n");
        assertThat(lines(site, "departments.csv"))
                .containsExactly("2026-10,phys,phys,alder,1864800,0,,1,1", "2026-11,phys,phys,alder,727200,0,,0,1");
    }

    @Test
    void withNoSettingsItGroupsByAccountAndClaimsNothingThatIsNotOnRecord() {
        Outcome outcome = site.jobs(Job.of("ada", "2026-11-03").seconds(360))
                .report("centre", "--months=3")
                .ok();
        assertThat(outcome.out())
                .contains("at least 0.4 CPU-hours", "BY ACCOUNT", "not on record")
                .doesNotContain("GPU-hours");
        assertThat(prose(site))
                .contains(
                        "CPU-hours by month and account",
                        "Sep 2026 not on record Oct 2026 not on record Nov 2026* 0.4",
                        "sreport was not asked",
                        "Who is new is not known",
                        "No change from the period before",
                        "No job was measured",
                        "phys 0.4 100% 1")
                .doesNotContain("The largest groups", "GPU-hours");
        assertThat(site.read("out/centre.html")).doesNotContain("<script", "http", "src=", "href=", "NaN");
        assertThat(site.file("archive")).doesNotExist();
    }

    @Test
    void showsDepartmentsWithTheirChargesAndEfficiency() {
        site.write(
                        "people.csv",
                        "netid,name,sponsor,department\nada,,grace,\nbob,,alan,\ngrace,Grace Hopper,,Physics\nalan,,,\n")
                .settings("people: {file: people.csv}\ncharges: {currency: EUR, rates: [{cpu-hour: 0.5, gpu-hour: 2}]}")
                .jobs(
                        Job.of("ada", "2026-11-01").hours(600).gpus(1).measured(0.5, 0.25, 40),
                        Job.of("bob", "2026-11-11").hours(200))
                .report("centre")
                .ok();
        assertThat(prose(site))
                .contains(
                        "Physics 2,400 75% 600 1 2,400.00",
                        "No department 800 25% 0 1 400.00",
                        "come to 2,800.00 EUR",
                        "Grace Hopper Physics 2,400",
                        "Whole centre 50% 75% 40% 100% 25%");
    }

    @Test
    void namesStayText() {
        site.write(
                        "people.csv",
                        "netid,name,sponsor,department\nada,,grace,\ngrace,<i>G</i>,,=1+1<script>{{period}}|\u202e</script>\n")
                .settings("site: {name: '</title><img src=x>'}\npeople: {file: people.csv}")
                .jobs(Job.of("ada", "2026-11-03").with("Cluster", "<u>"));
        assertThat(site.report("centre").ok().out())
                .contains("=1+1<script>{{period}}|")
                .doesNotContain("\u202e");
        assertThat(site.read("out/centre.html"))
                .contains("&lt;script&gt;{{period}}")
                .doesNotContain("<script", "<img", "<i>", "<u>", "\u202e");
        assertThat(site.csv("out/departments.csv").get(0).get("department")).startsWith("'=1+1");
    }

    @Test
    void anAllocationIsShownOnlyNearItsEnd() {
        site.write("allocations.csv", """
    account,resource,amount,start,end,label
    phys,cpu-hours,3000,2026-11-01,2027-10-31,Small
    chem,cpu-hours,900000,2026-11-01,2026-12-31,Short
    bio,cpu-hours,900000,2026-11-01,2027-10-31,Roomy
    """)
                .settings("allocations: {file: allocations.csv}")
                .jobs(Stream.of("phys", "chem", "bio")
                        .map(account ->
                                Job.of("ada", "2026-10-31").hours(24 * 32).with("Account", account))
                        .toList())
                .report("centre")
                .ok();
        assertThat(prose(site))
                .contains("Small 96% 3,000 CPU-hours Runs out about Dec 2, 2026", "Last day: Dec 31, 2026")
                .doesNotContain("Roomy");
    }

    @ParameterizedTest
    @CsvSource({"--archive, archives nothing", "--only=ada, the same for all", "--email, needs mail.directors"})
    void saysWhatDoesNotGoWithIt(String option, String reason) {
        assertThat(site.jobs(Job.of("ada", "2026-11-03"))
                        .report("centre", option)
                        .expect(2)
                        .err())
                .contains(reason);
        assertThat(site.file("state")).doesNotExist();
    }

    @Test
    void sendPointsToReport() {
        assertThat(corehours("send", "centre", "ada", "--basepath", site.folder())
                        .expect(2)
                        .err())
                .contains("report centre --email");
    }
}
