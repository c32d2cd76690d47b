package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PublishTest {
    private static final String CHEM = "{account=\"chem\",resource=\"cpu\",source=\"file\"} ";
    private static final Instant LATER = Cli.NOW.plus(Duration.ofHours(5));

    private final SmtpServer server = new SmtpServer();
    private PublishingSite site;
    private Site published;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new PublishingSite(folder, server.port());
        published = site.published();
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    private Outcome publish(Object... more) {
        return site.watch(Cli.NOW, "--email", more).ok();
    }

    private JsonNode json(String name) {
        return JsonMapper.shared().readTree(published.read(name));
    }

    private List<String> listOfFirst(String field) {
        return json("balances.json")
                .path("allocations")
                .path(0)
                .path(field)
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private List<String> onDemand(String resource) {
        return json("ondemand-" + resource + ".json")
                .path("balances")
                .valueStream()
                .map(row ->
                        row.path("user").asString() + "|" + row.path("project").asString() + "|" + row.path("value"))
                .toList();
    }

    private Outcome balanceOf(String account) {
        return Cli.cli()
                .at(LATER)
                .run("balance", "--from", published.folder(), "--account", account)
                .ok();
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    /** 63 days of 4 hours leave 148 hours, which last for 37 days. */
    @Test
    void allThreeKindsOfFileGiveTheSameFigures() {
        publish();

        assertThat(balanceOf("chem").out())
                .contains(
                        "chem: 148 CPU-hours left",
                        "252 of 400 used (63%)",
                        "runs out about Jan 8, 2027",
                        "2026-12-02 12:00, 5 h ago");
        assertThat(onDemand("cpu-hours")).containsExactly("Newcomer|chem|148", "ada|chem|148", "marie|chem|148");
        assertThat(published.read("ondemand-cpu-hours.json"))
                .startsWith("{\"version\":1,\"timestamp\":" + Cli.NOW.getEpochSecond()
                        + ",\"config\":{\"unit\":\"CPU-hours\",\"project_type\":\"account\"}");
        assertThat(published.read("corehours.prom").lines())
                .contains(
                        "corehours_allocation_granted_seconds" + CHEM + 400 * 3600,
                        "corehours_allocation_used_seconds" + CHEM + 252 * 3600,
                        "corehours_allocation_used_is_lower_bound" + CHEM + 0,
                        "corehours_allocation_run_out_timestamp_seconds" + CHEM
                                + Instant.parse("2027-01-08T00:00:00Z").getEpochSecond(),
                        "corehours_recent_use_seconds{cluster=\"alder\",account=\"phys\",resource=\"cpu\"} "
                                + 120 * 3600,
                        "corehours_last_watch_timestamp_seconds " + Cli.NOW.getEpochSecond())
                .noneMatch(line -> line.matches(".*(last_mailing|last_bill|\"gpu\").*"));
    }

    @Test
    void aDryRunShowsTheBalancesThatWouldBePublished() {
        site.watch(Cli.NOW, "--out", site.files().file("out")).ok();
        assertThat(published.folder()).doesNotExist();

        publish();

        assertThat(site.files().read("out/balances.json")).isEqualTo(published.read("balances.json"));
    }

    @Test
    void everyoneCanReadTheFilesEvenUnderAStrictUmask() throws IOException {
        Programs.run(
                        "sh",
                        "-c",
                        "umask 077; exec \"$@\"",
                        "sh",
                        Programs.corehoursCommand(),
                        "watch",
                        "--email",
                        "--as-of",
                        "2026-12-02",
                        "--basepath",
                        site.files().folder())
                .ok();

        assertThat(List.of(mode(published.folder()), mode(published.file(".."))))
                .containsOnly("rwxr-xr-x");
        assertThat(Disk.list(published.folder()))
                .hasSize(5)
                .allSatisfy(file -> assertThat(mode(file)).isEqualTo("rw-r--r--"));
        assertThat(mode(site.files().file("archive"))).isEqualTo("rwx------");
    }

    @Test
    void anExistingFolderKeepsItsModeAndItsOtherFiles() throws IOException {
        published.write("other.prom.partial", "").write(".123.partial", "");

        assertThat(publish().err())
                .contains("may not enter " + published.folder().toRealPath());
        assertThat(mode(published.folder())).isEqualTo("rwx------");
        assertThat(published.file("other.prom.partial")).exists();
        assertThat(published.file(".123.partial")).doesNotExist();
    }

    @Test
    void theJsonEscapesControlsAndKeepsTheirValues() {
        String label = "Peña" + Character.toString(0x202e) + Character.toString(0x9b) + "x";
        site.allocations("chem,cpu-hours,400,2026-10-01,2027-06-30,," + label + ",marie\n");
        publish();

        String printed = Cli.corehours("balance", "--json", "--from", published.folder(), "--account", "chem")
                .ok()
                .out();

        assertThat(List.of(printed, published.read("balances.json")))
                .allMatch(json -> json.contains("Peña\\u202e\\u009bx"));
        assertThat(json("balances.json").findValuesAsString("label")).containsExactly(label);
    }

    @Test
    void aDryRunAndARehearsalPublishNothing() {
        site.watch(Cli.NOW).ok();
        publish("--redirect-to", "me@example.edu");

        assertThat(published.folder()).doesNotExist();
    }

    @Test
    void theAccountsBelowCountWhereverSponsorsComeFrom() {
        site.allocations("science,cpu-hours,400,2026-10-01,2027-06-30,,,marie\n");
        publish();
        assertThat(listOfFirst("members")).containsExactly("Newcomer", "ada", "dean", "marie");

        site.settings("people: {sources: [slurm]}");
        publish();
        assertThat(listOfFirst("members")).containsExactly("Newcomer", "ada", "dean", "marie");
        assertThat(balanceOf("chem").out()).contains("science: 148 CPU-hours left");
    }

    @Test
    void withoutSlurmTheMembersAreThoseWhoRanAndTheSponsor() {
        site.slurm().sacctmgr("case \"$*\" in *assoc*) echo 'no connection' >&2; exit 1;; esac");

        assertThat(publish("--input", site.files().file("jobs.psv")).err()).doesNotContain("no connection");
        assertThat(listOfFirst("members")).containsExactly("ada", "marie");
        assertThat(balanceOf("chem").err()).isEmpty();

        assertThat(publish().err()).contains("lack those who have run no job", "no connection");
        assertThat(balanceOf("chem").err()).contains("some may be old or missing");
    }

    @Test
    void aLowerBoundIsMarkedInEveryFile() {
        site.jobsFrom("2026-11-20");
        publish("--input", site.files().file("jobs.psv"));

        assertThat(balanceOf("chem").out())
                .contains("at most 348 CPU-hours left")
                .doesNotContain("pace");
        assertThat(onDemand("cpu-hours")).contains("ada|chem (at most)|348");
        assertThat(published.read("corehours.prom"))
                .contains(
                        "allocation_used_is_lower_bound" + CHEM + 1,
                        "recent_use_is_lower_bound{cluster=\"alder\",account=\"chem\",resource=\"cpu\"} 1")
                .doesNotContain("run_out");
    }

    @Test
    void aRowThatIsUsedUpIsListedTogetherWithItsTopUp() {
        site.settings("people: {accounts: {chem: marie}}");
        site.allocations("""
                chem,cpu-hours,400,2026-10-01,2027-06-30,,,marie
                chem,cpu-hours,100,2026-11-01,2027-03-31,,,marie
                phys,cpu-hours,0,2026-10-01,2027-06-30,,,marie
                """);
        publish();

        assertThat(onDemand("cpu-hours")).containsExactly("Newcomer|chem|248", "ada|chem|248", "marie|chem|248");
        assertThat(published.read("corehours.prom"))
                .containsOnlyOnce("granted_seconds" + CHEM)
                .contains("granted_seconds" + CHEM + 500 * 3600);
        assertThat(balanceOf("chem").out()).contains("248 CPU-hours left", "100 of 100 used");
    }

    @Test
    void anAllocationThatIsGoneLeavesEveryFile() {
        publish();
        site.allocations("phys,cpu-hours,400,2026-10-01,2026-11-30,,,marie\n");
        publish();

        assertThat(onDemand("cpu-hours")).isEmpty();
        assertThat(published.read("corehours.prom")).doesNotContain("allocation");
        assertThat(balanceOf("chem").out()).isEmpty();
    }

    @Test
    void aClusterThatDoesNotAnswerKeepsItsLastFigures() {
        Path recorded = Path.of("src/test/resources/cases/month-26.05").toAbsolutePath();
        site.slurm()
                .sacctmgr("cd " + recorded
                        + "; case \"$*\" in *'show qos'*) cat qos.txt;; *'show assoc'*) cat assoc.txt;; esac")
                .script("sshare", "cat " + recorded.resolve("sshare.txt"))
                .script(
                        "scontrol",
                        "cd " + recorded
                                + "; case \"$*\" in *assoc_mgr*) cat assoc_mgr-$2.txt;; *) cat config-$2.txt;; esac");
        site.settings("allocations: {slurm: true}");
        publish();
        List<String> before = onDemand("billing-hours");
        assertThat(before)
                .contains("labpi1|x_plain on alpha|332", "labpi1|exp on alpha|8327", "labpi1|QOS grant on beta|1666");

        site.slurm().script("sshare", "case \"$*\" in *alpha*) exit 1;; esac; cat " + recorded.resolve("sshare.txt"));
        site.watch(LATER, "--email").ok();

        assertThat(onDemand("billing-hours")).containsExactlyInAnyOrderElementsOf(before);
        assertThat(balanceOf("x_plain").out()).contains("x_plain on alpha: 332", "5 h ago");
        assertThat(balanceOf("x_plain").err()).contains("some may be old or missing");
    }

    @Test
    void aFolderThatCannotBeWrittenDoesNotHoldBackAlerts() {
        site.allocations("chem,cpu-hours,300,2026-10-01,2027-06-30,,,marie\n");
        site.settings("people: {accounts: {chem: marie}}");
        published.write("corehours.prom/in-the-way", "");

        assertThat(site.watch(Cli.NOW, "--email").expect(1).err())
                .contains("cannot write", "corehours.prom", "the balances were not published");
        assertThat(server.recipients()).containsExactly("marie");
        assertThat(site.files().file("archive/watch/last-run")).doesNotExist();
    }

    @Test
    void aWatchWhoseMailFailsIsNotCountedAsASuccess() {
        site.settings("people: {accounts: {chem: marie}}");
        publish();
        site.allocations("chem,cpu-hours,300,2026-10-01,2027-06-30,,,marie\n");
        server.always(SmtpServer.Turn.GREETING, "421 4.3.2 down for maintenance");

        site.watch(LATER, "--email").expect(1);
        assertThat(published.read("corehours.prom"))
                .contains("granted_seconds" + CHEM + 300 * 3600)
                .endsWith("watch_timestamp_seconds " + Cli.NOW.getEpochSecond() + "\n");

        server.recover();
        site.watch(LATER, "--email").ok();
        assertThat(published.read("corehours.prom"))
                .containsOnlyOnce("\ncorehours_last_watch")
                .endsWith(" " + LATER.getEpochSecond() + "\n");
    }

    @Test
    void theTimesOfTheLastMailingAndBillAreListed() throws IOException {
        site.settings(
                "people: {accounts: {chem: marie, phys: marie}}\ncharges: {currency: USD, rates: [{cpu-hour: 0.01}]}");
        Cli.corehours(site.files().reportArguments("sponsors", "--email")).ok();
        Cli.corehours("bill", "--close", "--basepath", site.files().folder()).ok();
        Files.setLastModifiedTime(
                site.files().file("archive/bills/2026-11/totals.csv"), FileTime.from(Cli.NOW.plusSeconds(60)));

        site.watch(LATER, "--email").ok();

        assertThat(published.read("corehours.prom").lines())
                .contains(
                        "corehours_last_mailing_timestamp_seconds{type=\"sponsors\"} " + Cli.NOW.getEpochSecond(),
                        "corehours_last_bill_timestamp_seconds " + (Cli.NOW.getEpochSecond() + 60));
    }
}
