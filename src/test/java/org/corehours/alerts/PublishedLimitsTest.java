package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.allocations.Balance;
import org.corehours.allocations.BalancesJson;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.SmtpServer;
import org.corehours.usage.NetId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Slurm's limits in the published files, from what Slurm 26.05 printed. */
class PublishedLimitsTest {
    private static final Path RECORDED =
            Path.of("src/test/resources/cases/month-26.05").toAbsolutePath();
    private static final Instant LATER = Cli.NOW.plus(Duration.ofHours(5));
    private static final String LISTINGS = "*'show qos'*) cat qos.txt;; *'show assoc'*) cat assoc.txt;;";

    private final SmtpServer server = new SmtpServer();
    private PublishingSite site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new PublishingSite(folder, server.port());
        site.settings("allocations: {slurm: true}");
        answer("sacctmgr", LISTINGS);
        answer("sshare", "*) cat sshare.txt;;");
        answer("scontrol", "*assoc_mgr*) cat assoc_mgr-$2.txt;; *) cat config-$2.txt;;");
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    private void answer(String client, String cases) {
        site.slurm().script(client, "cd " + RECORDED + "; case \"$*\" in " + cases + " esac");
    }

    private List<Balance> publishAt(Instant now) {
        site.watch(now, "--email").ok();
        return BalancesJson.read(site.published().folder()).allocations();
    }

    private Stream<String> samples(String metric, String cluster) {
        return site.published()
                .read("corehours.prom")
                .lines()
                .filter(line -> line.startsWith("corehours_" + metric + "{cluster=\"" + cluster + "\""));
    }

    @Test
    void aLimitThatWasRemovedIsNotKeptWhileAnotherClusterIsDown() {
        assertThat(publishAt(Cli.NOW)).extracting(Balance::name).contains("QOS grant on beta");
        answer("sshare", "*alpha*) exit 1;; *) sed -E '/^beta/s/[^|]*(\\|[^|]*)$/\\1/' sshare.txt;;");
        answer("scontrol", "*config*) cat config-$2.txt;;");
        assertThat(publishAt(LATER)).extracting(Balance::name).isNotEmpty().allMatch(name -> name.endsWith("on alpha"));
    }

    @Test
    void theMetricsGiveTheAgeOfAKeptLimit() {
        publishAt(Cli.NOW);
        answer("sshare", "*alpha*) exit 1;; *) cat sshare.txt;;");
        publishAt(LATER);
        String metric = "allocation_as_of_timestamp_seconds";
        assertThat(samples(metric, "alpha"))
                .isNotEmpty()
                .allMatch(line -> line.endsWith(" " + Cli.NOW.getEpochSecond()));
        assertThat(samples(metric, "beta")).isNotEmpty().allMatch(line -> line.endsWith(" " + LATER.getEpochSecond()));
    }

    @Test
    void aKeptLimitHasNoSampleAfterSlurmHasResetItsCounter() {
        answer("scontrol", "*config*) sed '/^PriorityUsageResetPeriod/s/=.*/= DAILY/' config-$2.txt;;");
        publishAt(Cli.NOW);
        answer("sshare", "*) exit 1;;");
        publishAt(LATER);
        assertThat(samples("allocation_used_seconds", "alpha")).isNotEmpty();
        publishAt(Cli.NOW.plus(Duration.ofDays(1)));
        assertThat(samples("allocation_used_seconds", "alpha")).isEmpty();
    }

    @Test
    void aLimitCoversTheAccountsBelowItEvenIfTheMembersCannotBeListed() {
        site.files().jobs(Job.of("ada", "2026-12-01").with("Cluster", "alpha").with("Account", "x_plain"));
        answer("sacctmgr", "*ParentName*) exit 1;; " + LISTINGS);
        assertThat(publishAt(Cli.NOW))
                .filteredOn(balance -> balance.name().equals("exp on alpha"))
                .isNotEmpty()
                .allMatch(balance ->
                        balance.covers("x_plain") && balance.scope().members().contains(NetId.of("ada")));
    }
}
