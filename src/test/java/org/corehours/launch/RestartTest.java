package org.corehours.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.ARCHIVED;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.allYear;
import static org.corehours.testing.MailingSite.sponsors;
import static org.corehours.testing.SmtpServer.SILENCE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Running;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest extends WithMailingSite {

    @Test
    void aKilledImportResumesFromItsLastChunk() throws Exception {
        int jobs = 3000;
        site.set("clusters.alder", "{rename-partitions: {a: b, c: d, e: f}}");
        site.files()
                .jobs(Stream.generate(() -> allYear("u01").withNewId())
                        .limit(jobs)
                        .toList());
        Path database = site.files().file("state/corehours.mv.db");
        try (var run = new Running(site.command("--verbose", "--chunk-records", 2))) {
            assertThat(run.await(line -> line.contains("[import]"))).isTrue();
            long someChunksOn = Files.size(database) + 500_000;
            while (Files.size(database) < someChunksOn && run.isAlive()) {
                Thread.sleep(1);
            }
            run.kill();
            assertThat(run.outcome().err()).doesNotContain("[fetch-steps]");
        }

        String said = Programs.run(site.command("--verbose")).ok().err();

        // The stand-in for sacct gives every job for the period, and again for the year before it.
        int done = numberIn(said, "Resuming after record (\\d+)\\.");
        assertThat(numberIn(said, "step import: .* which hold (\\d+) records")).isEqualTo(2 * jobs - done);
        assertThat(site.files().csv(ARCHIVED))
                .extracting(row -> row.get("netid") + " " + row.get("jobs"))
                .containsExactly("u01 " + jobs);
    }

    private static int numberIn(String text, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        assertThat(found.find()).as("%s in %s", pattern, text).isTrue();
        return Integer.parseInt(found.group(1));
    }

    @Test
    void aRestartListsAgainButKeepsItsImportAndTheStepsThatItHas() {
        failAfterImport(() -> site.run("report", "sponsors", "--email"));
        site.program(
                "sacct", "cd \"${0%/*}\"; case $* in *' -j '*) exit 1 ;; *' -X '*) touch listed ;; esac; cat jobs.psv");

        assertThat(site.run("report", "sponsors", "--email").ok().err())
                .containsSubsequence("Resuming after record 6.", "Resuming after record 3.");
        assertThat(site.files().file("listed")).exists();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void aJobWhoseWorkspaceIsGoneStartsAfresh() {
        failAfterImport(site::email);
        Disk.delete(site.files().file("state/work"));

        assertThat(site.email().ok().err()).doesNotContain("Resuming");
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void standardInputResumesToo() {
        Cli cli = Cli.cli().at(DUE).reading(site.files().read("jobs.psv"));
        List<Object> args = List.of(
                "report",
                "sponsors",
                "--email",
                "--input",
                "-",
                "--basepath",
                site.files().folder());
        failAfterImport(() -> cli.run(args));

        assertThat(cli.run(args).ok().err()).contains("Resuming after record 3.");
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void changedInputStartsAfresh() {
        failAfterImport(site::email);
        site.files().write("jobs.psv", site.files().read("jobs.psv").replace("u03", "u02"));

        assertThat(site.email().ok().err()).doesNotContain("Resuming");
        assertThat(server.recipients()).isEqualTo(sponsors(2));
    }

    @Test
    void changedSettingsStartAfresh() {
        failAfterImport(site::email);
        site.set("clusters.alder", "{rename-partitions: {cpu: general}}");

        assertThat(site.email().ok().err()).doesNotContain("Resuming");
        assertThat(site.files().csv(ARCHIVED))
                .extracting(row -> row.get("partition"))
                .containsOnly("general");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sigtermFinishesTheMessageInFlight(boolean verboseFirst) throws Exception {
        List<String> command = new ArrayList<>(site.command());
        if (verboseFirst) {
            command.add(command.indexOf("report"), "--verbose");
        }
        try (var run = new Running(command)) {
            server.on(Turn.DOT, recipient -> {
                if (recipient.startsWith("s02")) {
                    run.terminate();
                    LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
                }
                return null;
            });

            Outcome outcome = run.outcome();
            assertThat(outcome.exit()).isOne();
            assertThat(outcome.err())
                    .contains("stopped by a signal", "Run the same command again", "corehours cancel sponsors");
        }
        assertThat(site.counts()).isEqualTo(Map.of("sent", 2, "pending", 1));
        site.email().ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void sigkillAfterTheDotLeavesThatOneUncertain() throws Exception {
        try (var run = new Running(site.command())) {
            server.on(Turn.DOT, recipient -> {
                if (!recipient.startsWith("s02")) {
                    return null;
                }
                run.kill();
                return SILENCE;
            });
            run.outcome().expect(128 + 9);
        }
        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "uncertain", 1, "pending", 1));
        // As after a power cut in the middle of a line.
        Files.writeString(site.files().file("state/journal"), "2 SE", StandardOpenOption.APPEND);

        assertThat(site.email().expect(4).err()).contains("uncertain: s02");
        site.email().ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    private void failAfterImport(Supplier<Outcome> run) {
        site.files().write("archive", "a file where the folder should be");
        assertThat(run.get().expect(1).err()).contains("archive is in the way");
        assertThat(server.mail()).isEmpty();
        Disk.delete(site.files().file("archive"));
    }
}
