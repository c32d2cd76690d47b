package org.corehours.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.corehours.testing.Cli;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Running;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the real program on its way through closing and mailing a bill, each time in another step. */
class BillCrashTest {
    private static final int KILLS = Integer.getInteger("corehours.kills", 6);
    private static final int GROUPS = 40;
    private static final int KILLED = 128 + 9;

    /** The time for which each step may go on before the kill, in milliseconds. */
    private static final Map<String, Integer> STEPS = Map.of("draft", 150, "close", 900, "send", 600);

    private final Random random = new Random(Long.getLong("corehours.seed", 1));

    @TempDir
    private Path folder;

    @Test
    void aBillIsClosedWholeOrNotAtAllAndNobodyIsMailedTwice() throws Exception {
        try (var server = new SmtpServer()) {
            MailingSite model = site("undisturbed", server);
            model.run("bill", "--close", "--email").ok();
            Map<String, String> whole = model.contents("archive/bills/2024-11");
            int[] kills = new int[2];
            for (int round = 0; kills[0] + kills[1] < KILLS; round++) {
                MailingSite site = site("round-" + round, server);
                for (String step : List.of("draft", "close", "close", "close", "send", "send")) {
                    boolean killed = kill(site, step);
                    boolean closed = Files.exists(site.files().file("archive/bills/2024-11"));
                    kills[closed ? 1 : 0] += killed ? 1 : 0;
                    assertThat(closed ? site.contents("archive/bills/2024-11") : whole)
                            .isEqualTo(whole);
                    assertThat(closed || server.mail().isEmpty())
                            .as("only a closed bill is mailed")
                            .isTrue();
                }
                assertThat(site.run("bill", "--close", "--email").exit()).isIn(0, 4);
                assertThat(site.contents("archive/bills")).isEqualTo(model.contents("archive/bills"));
                List<String> uncertain = site.listed("uncertain");
                assertThat(server.recipients()).doesNotHaveDuplicates();
                assertThat(MailingSite.sponsors(GROUPS))
                        .allMatch(sponsor -> server.recipients().contains(sponsor)
                                || uncertain.stream().anyMatch(id -> id.endsWith("/" + sponsor)));
            }
            System.out.printf(
                    "Bill crash test: %d kills before the bill was closed and %d after it.%n", kills[0], kills[1]);
        }
    }

    private MailingSite site(String name, SmtpServer server) {
        server.forgetMail();
        MailingSite site = new MailingSite(folder.resolve(name), server.port(), GROUPS)
                .set("charges.currency", "USD")
                .set("charges.rates", "[{cpu-hour: 0.01}]");
        site.files()
                .jobs(IntStream.rangeClosed(1, GROUPS)
                        .mapToObj(n -> MailingSite.allYear("u%02d".formatted(n)).with("Account", "lab" + n))
                        .toList());
        return site;
    }

    /** Once the bill is closed, the step publish does the rest of what the step close does. */
    private boolean kill(MailingSite site, String step) throws Exception {
        try (Running run = new Running(Cli.words(
                Programs.corehoursCommand(),
                "bill",
                "--close",
                "--email",
                "--as-of=2024-12-02",
                "--verbose",
                "--basepath",
                site.files().folder()))) {
            run.await(line -> line.matches(".*Executing step: \\[(" + step + "|publish|send)].*")
                    && !(step.equals("send") && line.contains("publish")));
            LockSupport.parkNanos(random.nextInt(STEPS.get(step)) * 1_000_000L);
            run.kill();
            Outcome outcome = run.outcome();
            assertThat(outcome.exit()).as(outcome.err()).isIn(KILLED, 0, 4);
            return outcome.exit() == KILLED;
        }
    }
}
