package org.corehours.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.sponsors;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.corehours.testing.Running;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

class LockTest extends WithMailingSite {

    @Test
    void ofTwoRunsStartedTogetherOneMailsAndTheOtherNamesIt() throws Exception {
        var release = new CompletableFuture<String>();
        server.on(Turn.DOT, recipient -> release.join());
        try (var one = new Running(site.command());
                var other = new Running(site.command())) {
            CompletableFuture.anyOf(one.onExit(), other.onExit()).join();
            Running holder = one.isAlive() ? one : other;
            Running refused = holder == one ? other : one;
            String name = ", process " + holder.pid() + ",";

            assertThat(refused.outcome().expect(3).err()).hasLineCount(1).contains("another run holds", "host ", name);
            assertThat(site.run("status").ok().out()).contains("A run is going", name);
            assertThat(site.status().path("running").asBoolean()).isTrue();
            site.run("cancel", "sponsors").expect(3);
            site.report(DUE, "users", "--archive").expect(3);
            assertThat(site.report(DUE, "sponsors").ok().out()).as("a dry run").contains("To: s01@example.edu");

            release.complete("250 queued");
            holder.outcome().ok();
        }
        assertThat(server.recipients()).isEqualTo(sponsors(3));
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
