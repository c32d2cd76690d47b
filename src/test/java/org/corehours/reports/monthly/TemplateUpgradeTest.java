package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Job.of;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Releases;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A base path that the first release's init filled with all of its templates. */
class TemplateUpgradeTest {
    private static final Path FIRST_RELEASE = Path.of("src/test/resources/releases/1.0.0-templates");
    private Site site;

    @BeforeEach
    void copyTemplates(@TempDir Path folder) throws IOException {
        site = new Site(folder)
                .jobs(of("ann", "2026-11-05").hours(100).cpus(32).measured(0.03, 0.5))
                .write(
                        "allocations.csv",
                        "account,resource,amount,start,end\nphys,cpu-hours,90000,2026-11-01,2027-06-30\n");
        site.settings(
                FakeSlurm.in(site).settings()
                        + "people: {accounts: {phys: grace}}\nmail: {templates: templates}\nallocations: {file: allocations.csv}\n");
        for (Path file : Disk.list(FIRST_RELEASE)) {
            site.write("templates/" + file.getFileName(), Files.readAllBytes(file));
        }
    }

    private void edit(String name) {
        site.write(
                "templates/" + name,
                site.read("templates/" + name) + (name.endsWith(".words") ? "Our own words." : "\nOur own words.\n"));
    }

    private String check() {
        return Cli.corehours("check", "--basepath", site.folder()).out();
    }

    @Test
    void untouchedFilesFollowTheUpgradeAndAnEditIsKept() {
        edit("definitions.html");
        site.report("sponsors").ok();
        assertThat(site.read("out/reports/grace.html")).contains(">Allocations<", ">People<", "Our own words.");
        assertThat(site.prose("grace")).contains("ALLOCATIONS");
    }

    @Test
    void checkNamesTheSectionsThatAChangedFileLacks() {
        assertThat(check()).doesNotContain("lacks these sections");
        edit("sponsor.html");
        assertThat(check()).containsPattern("sponsor.html still works, but lacks these sections.*allocations.html");
    }

    @ParameterizedTest
    @CsvSource({
        "title.words, kind.timeouts",
        "finding.words, kind.long-limits",
        "fix.words, advice.shorter-limit",
        "findings.txt, commands"
    })
    void aChangedFileThatNoLongerFitsIsNamedWithItsField(String name, String field) {
        edit(name);
        assertThat(site.report("sponsors").expect(2).err())
                .contains(field)
                .containsPattern("templates/" + name + "|sponsor.txt");
    }

    @ParameterizedTest
    @CsvSource({
        "sponsor.txt, sponsors, grace, 'Nov 2026 ann ann 32.00'",
        "people.html, sponsors, grace, 'Nov 2026 ann ann 32.00'",
        "outlook.words, users, ann, 'phys: at least 3,200'",
        "findings.txt, users, ann, 'Remove any old --nodes (-N)'",
        "advice.words, users, ann, 'Our own words.'"
    })
    void oneChangedFileOfTheLastReleaseWorksBesideTheBuiltInOnes(String name, String type, String reader, String words)
            throws IOException {
        site.settings(site.read("site.yml") + "charges: {currency: USD, rates: [{cpu-hour: 0.01}]}\n")
                .write("templates/" + name, Files.readAllBytes(Releases.COPIES.resolve("1.2.0-templates/" + name)));
        edit(name);

        site.report(type, "--start=2026-11-01", "--end=2026-11-30").ok();

        assertThat(site.prose(reader)).contains("Idle CPUs", words);
        assertThat(site.prose(reader) + site.read("out/reports/" + reader + ".html"))
                .contains("Our own words.");
    }

    @Test
    void aChangedTitleLeavesASponsorTheCaveatsOfAFinding() throws IOException {
        site.jobs(
                        of("ann", "2026-11-05").hours(100).cpus(32).measured(0.03, 0.5),
                        of("ann", "2026-11-10").hours(100).cpus(32))
                .write(
                        "templates/title.words",
                        Files.readAllBytes(Releases.COPIES.resolve("1.2.0-templates/title.words")));
        edit("title.words");

        site.report("sponsors").ok();

        assertThat(site.prose("grace")).contains("This figure covers only some of the jobs: 50%");
    }

    @Test
    void allTemplatesOfTheLastReleaseStillWorkWhenAllWereChanged() {
        Disk.delete(site.file("templates"));
        for (Path file : Disk.list(Releases.COPIES.resolve("1.2.0-templates"))) {
            String name = file.getFileName().toString();
            site.write("templates/" + name, Disk.contents(file).orElseThrow());
            site.write(
                    "templates/" + name,
                    site.read("templates/" + name) + (name.equals("phrases.words") ? "\n# Ours." : "{{! Ours. }}"));
        }
        edit("definitions.txt");
        site.report("sponsors").ok();
        assertThat(site.read("out/reports/grace.html")).contains("3,200", "Idle CPUs", ">Allocations<");
        site.report("users", "--start=2026-11-01", "--end=2026-11-30").ok();
        assertThat(site.prose("ann")).contains("3,200", "Idle CPUs", "Our own words.");
        site.report("centre").ok();
    }
}
