package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The daily alerts on what Slurm 26.05 printed, with another counter for x_plain. Alpha resets its counters monthly. */
class LimitAlertsTest {
    private final SmtpServer server = new SmtpServer();
    private Site site;
    private FakeSlurm slurm;

    @BeforeEach
    void createSite(@TempDir Path folder) throws IOException {
        site = new Site(folder);
        slurm = Recorded.slurm(site);
        site.settings(slurm.settings("slice-days: 366") + """
                site: {timezone: UTC}
                people: {accounts: {exp: dean, x_plain: grace, x_spent: alan, x_grant: ada, chem: marie}}
                allocations: {slurm: true}
                mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                """.formatted(server.port()));
        Job job = Job.of("una", "2026-11-03").with("Cluster", "alpha").with("Account", "x_plain");
        site.write("jobs.psv", Job.export(List.of(job)).replace("cpu=4", "billing=6,cpu=4"));
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    /** Runs watch with so many billing minutes used and granted, and returns who got mail. */
    private List<String> alerts(String day, int used, int granted) {
        slurm.script(
                "sshare",
                "sed '/^alpha|  x_plain|/{s/billing=20000/billing=%d/;s/billing=60,/billing=%d,/}' %s"
                        .formatted(granted, used, Recorded.FOLDER.resolve("sshare.txt")));
        return alerts(day);
    }

    private List<String> alerts(String day) {
        server.forgetMail();
        Cli.cli()
                .at(Instant.parse("2026-" + day + "T07:00:00Z"))
                .run("watch", "--email", "--basepath", site.folder())
                .ok();
        return server.recipients();
    }

    @Test
    void eachLevelFiresOnceUntilATopUpOrAReset() {
        assertThat(alerts("11-10", 15_999, 20_000)).isEmpty();
        assertThat(alerts("11-11", 16_000, 20_000)).containsExactly("grace");
        slurm.script("sshare", "echo 'slurmctld is down' >&2; exit 1");
        assertThat(alerts("11-12")).isEmpty();
        assertThat(alerts("11-13", 17_000, 20_000)).isEmpty();
        assertThat(alerts("11-14", 20_000, 20_000)).containsExactly("grace", "una");
        assertThat(alerts("11-15", 20_000, 40_000)).isEmpty();
        assertThat(alerts("11-30", 33_000, 40_000)).containsExactly("grace");
        assertThat(alerts("12-01", 100, 40_000)).isEmpty();
        assertThat(alerts("12-09", 34_000, 40_000)).containsExactly("grace");
    }
}
