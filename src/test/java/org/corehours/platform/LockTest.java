package org.corehours.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.sponsors;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.corehours.app.Main;
import org.corehours.testing.Cli;
import org.corehours.testing.Running;
import org.corehours.testing.SlurmLab;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

class LockTest extends WithMailingSite {

    private final CompletableFuture<String> release = new CompletableFuture<>();
    private final StopSignal stop = new StopSignal();

    private record Waiter(ByteArrayOutputStream err, CompletableFuture<Integer> exit, String result) {
        String said() {
            return err.toString(UTF_8);
        }
    }

    @Test
    void eachCommandWaitsForAMailingAndSaysSo() throws Exception {
        site.set("charges.currency", "USD").set("charges.rates", "[{cpu-hour: 1}]");
        try (Running holder = mailingInProgress()) {
            List<Waiter> waiters = List.of(
                    waiting("report sponsors --email", "This period was mailed earlier"),
                    waiting("report users --archive", "Archived"),
                    waiting("watch --email", "No alert is due"),
                    waiting("bill --close", "Closed"),
                    waiting("cancel sponsors", "No sponsors mailing is unfinished"));
            for (Waiter each : waiters) {
                assertThat(each.said()).contains(", process " + holder.pid() + ",", "Waiting for up to 60 minutes.");
                assertThat(each.exit).isNotDone();
            }

            release.complete("250 queued");
            holder.outcome().ok();
            for (Waiter each : waiters) {
                assertThat(each.exit.join()).as(each::said).isZero();
                assertThat(each.said()).contains(each.result).containsOnlyOnce("Waiting");
            }
        }
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    private Waiter waiting(String command, String result) {
        var err = new ByteArrayOutputStream();
        String[] words = Cli.words(
                        command.split(" "), "--basepath", site.files().folder())
                .toArray(String[]::new);
        var exit =
                CompletableFuture.supplyAsync(() -> Main.run(host(err, true), words), work -> new Thread(work).start());
        Waiter waiter = new Waiter(err, exit, result);
        SlurmLab.await(
                "the command to wait", () -> exit.isDone() || waiter.said().contains("Waiting"));
        return waiter;
    }

    @Test
    void theWaitIsSilentUnderCronAndEndsWithARefusalOrASignal() throws Exception {
        Path state = site.files().file("state");
        var err = new ByteArrayOutputStream();
        try (Running holder = mailingInProgress()) {
            assertThatThrownBy(() -> RunLock.take(state, host(err, false), Duration.ofSeconds(1)))
                    .hasMessageContainingAll("another run holds", ", process " + holder.pid() + ",")
                    .extracting(thrown -> Failure.of(thrown).exitCode())
                    .isEqualTo(ExitCode.REFUSED);
            stop.request();
            assertThatThrownBy(() -> RunLock.take(state, host(err, false))).hasMessage("stopped by a signal");
            release.complete("250 queued");
        }
        assertThat(err.toString(UTF_8)).isEmpty();
    }

    @Test
    void commandsThatOnlyReadDoNotWait() throws Exception {
        try (Running holder = mailingInProgress()) {
            assertThat(site.run("status").ok().out()).contains("A run is going", ", process " + holder.pid() + ",");
            assertThat(site.status().path("running").asBoolean()).isTrue();
            assertThat(site.report(DUE, "sponsors").ok().out()).as("a dry run").contains("To: s01@example.edu");
            release.complete("250 queued");
        }
    }

    /** Starts a process that holds the lock until {@link #release} gives the server its reply. */
    private Running mailingInProgress() throws IOException {
        var sending = new CompletableFuture<String>();
        server.on(Turn.DOT, recipient -> {
            sending.complete(recipient);
            return release.join();
        });
        var holder = new Running(site.command());
        CompletableFuture.anyOf(sending, holder.onExit()).join();
        return holder;
    }

    private Host host(ByteArrayOutputStream err, boolean terminal) {
        var printed = new PrintStream(err, true, UTF_8);
        return new Host(
                InputStream.nullInputStream(),
                printed,
                printed,
                Map.of(),
                Clock.fixed(DUE, ZoneOffset.UTC),
                terminal,
                stop);
    }

    @Test
    void aRunWaitsForASlowStatus() throws Exception {
        RunLock onlooker = RunLock.ifFree(site.files().file("state")).orElseThrow();
        try (var run = new Running(site.command())) {
            try (onlooker) {
                assertThat(run.onExit()).failsWithin(Duration.ofSeconds(4));
                assertThat(server.mail()).isEmpty();
            }
            run.outcome().ok();
        }
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }
}
