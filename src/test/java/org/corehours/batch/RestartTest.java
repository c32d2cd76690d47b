package org.corehours.batch;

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
import java.util.stream.Stream;
import org.corehours.disk.Disk;
import org.corehours.state.Database;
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
    void aKilledIngestResumesFromItsLastChunk() throws Exception {
        int records = 3000;
        site.set("clusters.alder", "{rename-partitions: {a: b, c: d, e: f}}");
        site.files().jobs(Stream.generate(() -> allYear("u01")).limit(records).toList());
        Path database = site.files().file("state/corehours.mv.db");
        try (var run = new Running(site.set("accounting.slice-days", 30).command("--verbose", "--chunk-records", 2))) {
            assertThat(run.await(line -> line.contains("[ingest]"))).isTrue();
            long someChunksOn = Files.size(database) + 500_000;
            while (Files.size(database) < someChunksOn && run.isAlive()) {
                Thread.sleep(1);
            }
            run.kill();
            assertThat(run.outcome().err()).doesNotContain("[join]");
        }
        // A run that started over would count this record for someone else.
        String slice = "state/work/sponsors/slices/2024-11-01.psv";
        site.files().write(slice, site.files().read(slice).replaceFirst("u01", "u02"));

        assertThat(Programs.run(site.command()).ok().err()).containsPattern("Resuming after record \\d+ of 3000");

        assertThat(site.files().csv(ARCHIVED))
                .extracting(row -> row.get("netid") + " " + row.get("jobs"))
                .containsExactly("u01 " + records);
    }

    @Test
    void batchSkipsTheStepsThatReadTheExport() throws Exception {
        try (var run = new Running(site.command("--verbose"))) {
            assertThat(run.await(line -> line.contains("Executing step: [validate]")))
                    .isTrue();
            run.kill();
            assertThat(run.outcome().err()).doesNotContain("[seal]");
        }
        // A job that read the export again would refuse this slice, and a job that called sacct again would fail.
        site.program("sacct", "exit 1").files().write("state/work/sponsors/slices/2024-11-01.psv", "spoilt");

        Programs.run(site.command()).ok();

        assertThat(server.recipients()).isEqualTo(sponsors(3));
        try (Database database = Database.open(site.files().file("state"))) {
            assertThat(database.sql()
                            .sql(
                                    "SELECT step_name FROM batch_step_execution WHERE job_execution_id = (SELECT MAX(job_execution_id) FROM batch_step_execution WHERE step_name = 'seal') ORDER BY step_execution_id")
                            .query(String.class)
                            .list())
                    .startsWith("validate", "join")
                    .endsWith("seal");
        }
    }

    @Test
    void aJobWhoseWorkspaceIsGoneStartsAfresh() {
        failAfterIngest(site::email);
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
        failAfterIngest(() -> cli.run(args));

        assertThat(cli.run(args).ok().err()).contains("Resuming after record 3 of 3");
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void changedInputStartsAfresh() {
        failAfterIngest(site::email);
        site.files().write("jobs.psv", site.files().read("jobs.psv").replace("u03", "u02"));

        assertThat(site.email().ok().err()).doesNotContain("Resuming");
        assertThat(server.recipients()).isEqualTo(sponsors(2));
    }

    @Test
    void changedSettingsStartAfresh() {
        failAfterIngest(site::email);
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

    private void failAfterIngest(Supplier<Outcome> run) {
        site.files().write("archive", "a file where the folder should be");
        assertThat(run.get().expect(1).err()).contains("archive is in the way");
        assertThat(server.mail()).isEmpty();
        Disk.delete(site.files().file("archive"));
    }
}
