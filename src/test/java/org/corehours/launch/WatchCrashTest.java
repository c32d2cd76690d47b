package org.corehours.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Running;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Kills the real program on its way through a day's alerts, each time in another step. */
class WatchCrashTest {
    private static final int KILLS = Integer.getInteger("corehours.kills", 6);
    private static final int GROUPS = 30;
    private static final int KILLED = 128 + 9;
    private static final List<String> STEPS =
            List.of("fetch", "check", "store", "render", "seal", "send", "send", "send");
    private static final int LONGEST_WAIT_MILLIS = 300;

    private final Random random = new Random(Long.getLong("corehours.seed", 1));

    @Test
    void nobodyIsAlertedTwiceOrSilentlyMissed(@TempDir Path folder) throws Exception {
        int kills = 0;
        for (int round = 0; kills < KILLS; round++) {
            try (var server = new SmtpServer()) {
                MailingSite site = overspent(new MailingSite(folder.resolve("round-" + round), server.port(), GROUPS));
                for (String step : STEPS) {
                    kills += kill(site, step) ? 1 : 0;
                }
                assertThat(site.run("watch", "--email", "--as-of=2024-11-20").exit())
                        .isIn(0, 4);
                List<String> uncertain = site.status().findValues("attention").stream()
                        .flatMap(JsonNode::valueStream)
                        .map(message -> message.path("netid").asString())
                        .toList();
                assertThat(server.recipients()).doesNotHaveDuplicates();
                assertThat(Stream.concat(server.recipients().stream(), uncertain.stream())
                                .distinct())
                        .hasSize(2 * GROUPS);
                assertThat(uncertain).hasSizeLessThanOrEqualTo(STEPS.size());
            }
        }
        System.out.printf("Watch crash test: %d kills.%n", kills);
    }

    private static MailingSite overspent(MailingSite site) {
        List<String> numbers =
                IntStream.rangeClosed(1, GROUPS).mapToObj("%02d"::formatted).toList();
        site.set("allocations.file", "allocations.csv")
                .files()
                .jobs(numbers.stream()
                        .map(n -> MailingSite.allYear("u" + n).with("Account", "lab" + n))
                        .toList())
                .write(
                        "allocations.csv",
                        numbers.stream()
                                .map(n -> "lab#,cpu-hours,10,2024-11-01,2025-10-31,s#\n".replace("#", n))
                                .collect(Collectors.joining("", "account,resource,amount,start,end,sponsor\n", "")));
        return site;
    }

    private boolean kill(MailingSite site, String step) throws Exception {
        try (Running run = new Running(Cli.words(
                Programs.corehoursCommand(),
                "watch",
                "--email",
                "--as-of=2024-11-20",
                "--verbose",
                "--basepath",
                site.files().folder()))) {
            run.await(line -> line.contains("Executing step: [" + step + "]"));
            LockSupport.parkNanos(random.nextInt(LONGEST_WAIT_MILLIS) * 1_000_000L);
            run.kill();
            Outcome outcome = run.outcome();
            assertThat(outcome.exit()).as(outcome.err()).isIn(KILLED, 0, 4);
            return outcome.exit() == KILLED;
        }
    }
}
