package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.text.StringTokenizer;
import org.corehours.platform.Host;
import org.corehours.platform.Resources;
import org.corehours.platform.Shell;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class CommandLineTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--months=0|from 1 to 24",
                "--months=25|from 1 to 24",
                "--start=2026-11-01|go together",
                "--start=2026-11-02 --end=2026-11-01|is before",
                "--start=2026-11-01 --end=2026-11-02 --months=1|without --months",
                "--as-of=1/2/2026|written as 2026-12-01",
                "--as-of=2026-02-30|not a day of the calendar",
                "--report-type=users|differ",
                "--timezone=Nowhere|--timezone must be",
                "--force=all|knows no safeguard",
                "--reissue|need --email",
                "--only=,|at least one NetID",
                "--only=nobody|no sponsors report for nobody",
                "--email|needs mail.from",
                "--emial|--email",
                "--input=gone.psv|cannot read gone.psv",
                "--config=gone.yml|cannot read gone.yml"
            })
    void aWrongArgumentIsExplained(String arguments, String message) {
        Site site = new Site(folder).jobs(Job.of("ada", "2026-11-02"));
        assertThat(site.report("sponsors", (Object) arguments.split(" "))
                        .expect(2)
                        .err())
                .contains(message);
    }

    @Test
    void aDryRunPrintsOnlyReportsAndLeavesNothingBehind() {
        Site site = new Site(folder);
        Outcome outcome = Cli.cli()
                .reading(Job.export(List.of(Job.of("ada", "2026-11-02"))))
                .run("report", "sponsors", "--basepath", folder, "--input", "-")
                .ok();
        assertThat(outcome.out())
                .startsWith("====")
                .contains("Cluster use under the Slurm account phys", "Digest of the sponsors mailing");
        assertThat(site.folder()).isEmptyDirectory();
    }

    @Test
    void noFrameworkSpeaksUnlessAskedTo() {
        Site site = new Site(folder).settings("safeguards: {max-gap-days: 0}").jobs(Job.of("ada", "2026-11-02"));
        List<String> arguments = site.reportArguments("users", "--start=2026-11-01", "--end=2026-11-30", "--quiet");
        assertThat(Programs.run(Programs.corehoursCommand(), arguments)).isEqualTo(new Outcome(0, "", ""));
        assertThat(Programs.run(Programs.corehoursCommand(), arguments, "--verbose")
                        .ok()
                        .err())
                .containsSubsequence("[import]", "[add-up]", "[join]", "[archive]", "[render]");
    }

    @Test
    void everyCommandHasHelpWithExamples() {
        for (String command :
                Main.commandLine(Host.system(), "").getSubcommands().keySet()) {
            assertThat(corehours(command, "--help").ok().out()).contains("Example", "  corehours " + command);
            assertThat(corehours("--help").ok().out()).contains("  " + command + " ");
        }
        assertThat(corehours("--version").ok().out()).startsWith("corehours ");
        corehours().expect(2);
    }

    @Test
    void everyExampleInTheHelpCanBePasted() {
        for (CommandLine command :
                Main.commandLine(Host.system(), "").getSubcommands().values()) {
            List<String> examples = Stream.of(
                            command.getCommandSpec().usageMessage().footer())
                    .filter(line -> line.startsWith("  corehours "))
                    .toList();

            assertThat(corehours(command.getCommandName(), "--help").ok().out().lines())
                    .containsAll(examples);
            assertThat(examples).isNotEmpty().allSatisfy(example -> {
                String[] words = new StringTokenizer(example.replaceFirst(" [|<>] .*", ""), ' ', '\'').getTokenArray();
                assertThat(Main.commandLine(Host.system(), "")
                                .parseArgs(Arrays.copyOfRange(words, 1, words.length))
                                .subcommand()
                                .commandSpec()
                                .name())
                        .isEqualTo(command.getCommandName());
            });
        }
    }

    @Test
    void helpListsTheEverydayOptionsFirst() {
        assertThat(corehours("report", "--help").ok().out())
                .containsSubsequence(
                        "--months=", "--out=", "--redirect-to=", "--start=", "--resend=", "--as-of=", "--delimiter=");
    }

    @Test
    void initWritesAWorkingSiteAndOverwritesNothing() {
        Site site = new Site(folder.resolve("it's 100% mine"))
                .write("mail-templates/user.txt", "Hello {{name}}\n")
                .jobs(Job.of("ada", "2026-11-02"));
        assertThat(corehours("init", "--templates", site.folder()).ok().out())
                .contains("kept the 1 that", "cd " + Shell.quote(site.folder().toString()), "vi site.yml");
        assertThat(site.report("users", "--as-of=2026-11-15").ok().out()).contains("Hello ada\n");
        assertThat(site.read("jobs/scrontab")
                        + site.read("jobs/corehours.sbatch")
                        + site.read("jobs/corehours.service"))
                .contains(Shell.quote(site.folder().toString()))
                .doesNotContainPattern("@[A-Z_]+@");

        // Cron turns \% into %, and hands the rest of the line to the shell.
        String entry = site.read("jobs/crontab")
                .lines()
                .filter(line -> line.contains(" daily "))
                .findFirst()
                .orElseThrow();
        assertThat(entry).doesNotContainPattern("[^\\\\]%");
        assertThat(Programs.run("sh", "-c", entry.replace("\\%", "%").replaceFirst(".* env ", "printf '%s\\\\n' "))
                        .ok()
                        .out())
                .contains("--basepath\n" + site.folder() + "\n--email\n");
    }

    @Test
    void initWritesFewFilesAndTheTemplatesOnlyOnRequest() {
        Site site = new Site(folder).jobs(Job.of("ada", "2026-11-02"));

        assertThat(corehours("init", folder).ok().out()).contains("Wrote 6 files");
        assertThat(site.file("mail-templates")).isEmptyDirectory();
        site.report("users", "--as-of=2026-11-15").ok();

        assertThat(corehours("init", "--templates", folder).ok().out()).doesNotContain("vi site.yml");
        assertThat(site.file("mail-templates/user.txt")).exists();
        corehours("init").expect(2);
    }

    /** The expected tables are the output of src/test/tools/reference on the jobs in cases/small. */
    @ParameterizedTest
    @CsvSource({"period, small-usage.csv", "whole-jobs, small-usage-whole-jobs.csv"})
    void theUsageTableIsTheReferences(String count, String expected) {
        Site site = new Site(folder)
                .write("jobs.psv", Resources.bytes("cases/small/jobs.psv.gz"))
                .write("people.csv", Resources.bytes("cases/small/people.csv"))
                .write("expected.csv", Resources.bytes("expected/" + expected))
                .settings(Resources.text("cases/small/site.yml").replaceFirst("(?s)allocations:.*", "")
                        + "accounting: {count: " + count + "}\n");
        site.report("sponsors", "--months=3", "--quiet").ok();
        List<Map<String, String>> usage = site.usage();
        usage.forEach(row -> row.keySet().removeAll(Set.of("cpu-measured", "gpu-measured", "billing-seconds")));
        assertThat(usage).isEqualTo(site.csv("expected.csv"));
    }
}
