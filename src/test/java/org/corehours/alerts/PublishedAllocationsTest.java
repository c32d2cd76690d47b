package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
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

/** Whom the published allocations name, and what they say of use that is not known. */
class PublishedAllocationsTest {
    private final SmtpServer server = new SmtpServer();
    private PublishingSite site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new PublishingSite(folder, server.port());
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    private static Stream<Job> daily(String user, String first, String dayAfter) {
        return LocalDate.parse(first).datesUntil(LocalDate.parse(dayAfter)).map(day -> Job.of(user, day.toString()));
    }

    private List<Balance> publish(Object... more) {
        site.watch(Cli.NOW, "--email", "--input", site.files().file("jobs.psv"), more)
                .ok();
        return BalancesJson.read(site.published().folder()).allocations();
    }

    @Test
    void someoneWhoRanOnlyBeforeTheAllocationBeganIsNoMember() {
        site.files()
                .jobs(Stream.of(
                                daily("gone", "2026-09-01", "2026-10-01"),
                                daily("early", "2026-10-01", "2026-10-03"),
                                daily("bob", "2026-10-01", "2026-12-03"))
                        .flatMap(jobs -> jobs)
                        .toList());
        site.allocations("phys,cpu-hours,400,2026-10-01,2027-06-30,,,marie\n");
        site.files()
                .report("sponsors", "--archive", "--months", 2, "--as-of", "2026-11-02", "--force", "unsponsored")
                .ok();
        assertThat(publish().get(0).scope().members()).map(NetId::toString).containsOnly("early", "bob", "marie");
    }

    @Test
    void gpusOnOneClusterDoNotShowThatAnotherRecordsThem() {
        site.files()
                .jobs(Stream.concat(
                                daily("bob", "2026-10-01", "2026-12-03").map(job -> job.gpus(1)),
                                daily("bob", "2026-10-01", "2026-12-03").map(job -> job.with("Cluster", "birch")))
                        .toList());
        site.allocations("""
                phys,gpu-hours,400,2026-10-01,2027-06-30,birch,,marie
                chem,gpu-hours,400,2026-10-01,2027-06-30,alder,,marie
                """);
        assertThat(publish()).extracting(Balance::name).containsExactly("chem on alder");
    }

    @Test
    void anAllocationOnAClusterThatLacksDaysIsALowerBoundBeforeItsFirstJob() {
        site.files()
                .jobs(Stream.concat(
                                daily("bob", "2026-10-01", "2026-12-03"),
                                daily("bob", "2026-10-01", "2026-11-10").map(job -> job.with("Cluster", "birch")))
                        .toList());
        site.allocations("""
                chem,cpu-hours,400,2026-10-01,2027-06-30,birch,,marie
                chem,cpu-hours,400,2026-10-01,2027-06-30,alder,,marie
                """);
        assertThat(publish())
                .filteredOn(Balance::atLeast)
                .extracting(Balance::name)
                .containsExactly("chem on birch");
    }

    @Test
    void aRenewalIsPublishedAsOfItsFirstDay() {
        site.allocations("""
                chem,cpu-hours,400,2026-10-01,2026-11-30,,,marie
                chem,cpu-hours,500,2026-12-01,2027-06-30,,,marie
                """);
        assertThat(publish("--as-of", "2026-12-01"))
                .extracting(Balance::leftSeconds)
                .containsExactly(500 * 3600L);
    }
}
