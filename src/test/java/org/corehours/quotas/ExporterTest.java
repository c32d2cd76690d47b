package org.corehours.quotas;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.testing.WebServer;
import org.corehours.testing.WebServer.Answer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other exporters' names, and logging in to Prometheus. */
class ExporterTest {
    private static final String LABELS = "labels: {fileset: fileset, user: user}";
    private static final String METRICS = """
            metrics:
                bytes: [gpfs_fileset_used_bytes, gpfs_user_used_bytes, gpfs_group_used_bytes]
                bytes-limit: [gpfs_fileset_limit_bytes, gpfs_user_limit_bytes]
                files: gpfs_fileset_used_files
                files-limit: gpfs_fileset_limit_files""";

    /** As treydock/gpfs_exporter writes them, where the scrape adds a label called group. */
    private static final String TREYDOCK = """
            gpfs_fileset_used_bytes fs=p fileset=G group=storage 4096
            gpfs_fileset_limit_bytes fs=p fileset=G group=storage 8192
            gpfs_fileset_used_files fs=p fileset=G group=storage 12
            gpfs_fileset_limit_files fs=p fileset=G group=storage 48
            gpfs_user_used_bytes fs=p fileset=G user=ada 3072
            gpfs_user_used_bytes fs=p fileset=G user=13 1024
            gpfs_user_used_bytes fs=tmp user=Ada 1536
            gpfs_user_limit_bytes fs=tmp user=Ada 2048
            gpfs_group_used_bytes fs=p fileset=G group=physics 999999
            """;

    private static final String USUAL = "gpfs_quota_block_usage_bytes fs=p filesetname=G quota_type=FILESET 4096";

    private final WebServer prometheus = new WebServer();
    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder)
                .jobs(Job.of("ada", "2026-11-02"))
                .write("people.csv", "netid,uid,sponsor\nada,11,grace\n");
        serve(USUAL);
    }

    @AfterEach
    void stop() {
        prometheus.close();
    }

    @Test
    void treydocksExporterGivesTheFilesetItsUsersAndAScratchWithoutFilesets() {
        serve(TREYDOCK);
        report(LABELS, METRICS).ok();
        assertThat(storage())
                .isEqualTo(" * p/G: 4.0 KiB of 8.0 KiB (50%); 12 of 48 files (25%)."
                        + " ada (UID 11): 3.0 KiB, 75%; unknown (UID 13): 1.0 KiB, 25%."
                        + " * tmp on alder: the group's members keep 1.5 KiB here. ada: 1.5 KiB of 2.0 KiB. ");
    }

    @ParameterizedTest
    @CsvSource({"fileset: fileset, storage.labels.user", "user: user, storage.labels.fileset"})
    void aForgottenLabelIsNamedInsteadOfGivingWrongFigures(String labels, String key) {
        serve(TREYDOCK);
        assertThat(report("labels: {" + labels + "}", METRICS).ok().err()).contains("storage is left out", key);
        assertThat(site.prose("grace")).doesNotContain("STORAGE");
    }

    @Test
    void everyLabelCanBeRenamed() {
        serve("""
                gpfs_quota_block_usage_bytes device=p set=G kind=FILESET id=5 4096
                gpfs_quota_block_usage_bytes device=p set=G kind=USR id=11 1024
                gpfs_quota_block_usage_bytes device=p set=G kind=GRP id=11 9999""");
        report("labels: {filesystem: device, fileset: set, type: kind, user: id}")
                .ok();
        assertThat(storage()).isEqualTo(" * p/G: 4.0 KiB. ada (UID 11): 1.0 KiB, 100%. ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0   | p/G: 4.0 KiB, with no limit. | here. ada: 1.0 KiB, with no limit.
            NaN | p/G: 4.0 KiB.                | here. ada: 1.0 KiB.
            """)
    void onlyALimitOfZeroIsNoLimit(String limit, String project, String scratch) {
        serve(USUAL + "\n" + """
                gpfs_quota_block_limit_hard_bytes fs=p filesetname=G quota_type=FILESET %1$s
                gpfs_quota_block_usage_bytes fs=tmp quota_type=USR uid=11 1024
                gpfs_quota_block_limit_hard_bytes fs=tmp quota_type=USR uid=11 %1$s
                """.formatted(limit));
        assertThat(report().ok().err()).doesNotContain("warns");
        assertThat(storage()).contains(project, scratch);
    }

    @Test
    void aPartialAnswerClaimsNoLimitAndItsWarningsReachTheDigestOnce() {
        serve(
                "gpfs_quota_block_usage_bytes fs=p filesetname=G quota_type=USR uid=11 1024",
                "\"warnings\":[\"store b is\\ndown\"],\"infos\":[\"a hint\"],");
        report().ok();
        assertThat(storage()).startsWith(" * p/G: 1.0 KiB. ada");
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " "))
                .containsOnlyOnce("may be missing or too low, because Prometheus at " + prometheus.url()
                        + " warns: store b is down")
                .doesNotContain("a hint");
    }

    @Test
    void aFileMayLeaveTheFilesetEmpty() {
        site.write("s.csv", "filesystem,fileset,netid,bytes\ntmp,,ada,1024\ntmp,other,ada,2048\n")
                .settings(
                        "people: {file: people.csv}\nstorage: {file: s.csv, scratch: [{cluster: alder, filesystem: tmp}]}")
                .report("sponsors")
                .ok();
        assertThat(storage()).startsWith(" * tmp on alder: the group's members keep 1.0 KiB here.");
    }

    @ParameterizedTest
    @CsvSource({
        "token: hunter2, '', Bearer hunter2",
        "token-file: secret, '', Bearer hunter2",
        "token-env: SECRET, '', Bearer hunter2",
        "password: hunter2, username: ro, Basic cm86aHVudGVyMg==",
        "password-file: secret, username: ro, Basic cm86aHVudGVyMg==",
        "password-env: SECRET, username: ro, Basic cm86aHVudGVyMg=="
    })
    void everyQueryCarriesTheTokenOrLogin(String secret, String name, String header) {
        site.write("secret", "hunter2\n");
        report(secret, name).ok();
        assertThat(prometheus.requests())
                .hasSize(4)
                .extracting(WebServer.Request::authorization)
                .containsOnly(header);
        assertThat(storage()).contains("4.0 KiB");
    }

    @ParameterizedTest
    @CsvSource({"401, HTTP 401; check storage.token-file", "200, is not JSON"})
    void aBadAnswerLeavesStorageOutAndTheTokenUnsaid(int status, String message) {
        prometheus.answering(request -> new Answer(status, "hunter2 is wrong"));
        assertThat(report("token: hunter2").ok().err())
                .contains("storage is left out", message)
                .doesNotContain("hunter2");
    }

    @Test
    void aRedirectIsFollowedOnlyWithoutASecret() {
        try (var elsewhere = new WebServer()) {
            prometheus.answering(request -> new Answer(302, elsewhere.url()));
            assertThat(report("token: hunter2").ok().err()).contains("a redirect, which is not followed");
            assertThat(elsewhere.requests()).isEmpty();
            report().ok();
            assertThat(elsewhere.requests()).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "token: Bearer hunter2, '', must be one word",
        "token: hunter2, token-env: SECRET, takes only one of",
        "password: hunter2, '', has a password but no username"
    })
    void aSlipInTheLoginIsRefused(String one, String other, String message) {
        assertThat(report(one, other).expect(2).err()).contains(message).doesNotContain("hunter2");
        assertThat(prometheus.requests()).isEmpty();
    }

    /** With no fileset named, nothing would be queried even if the settings were taken. */
    @Test
    void aSecretNeedsHttpsAwayFromLoopback() {
        site.settings("storage: {prometheus: 'http://prometheus.example.invalid', token: hunter2}");
        assertThat(site.report("users").expect(2).err()).contains("storage.prometheus must be https");
    }

    private Outcome report(String... settings) {
        site.settings("""
                people: {file: people.csv}
                storage:
                  prometheus: %s
                  projects: [{sponsor: grace, filesystem: p, fileset: G}]
                  scratch: [{cluster: alder, filesystem: tmp, fileset: ""}]
                  %s
                """.formatted(prometheus.url(), String.join("\n  ", settings)));
        return Cli.cli()
                .with(Map.of("SECRET", "hunter2"))
                .run(site.reportArguments("sponsors", "--out", site.file("out")));
    }

    private String storage() {
        return site.prose("grace").replaceAll(".*STORAGE, as of Dec 2, 2026|DEFINITIONS.*", "");
    }

    private void serve(String lines) {
        serve(lines, "");
    }

    /** Each line is a metric's name, its labels and its value. */
    private void serve(String lines, String otherMembers) {
        prometheus.answering(request -> new Answer(
                200,
                lines.lines()
                        .filter(line -> line.startsWith(request.parameters().get("query") + " "))
                        .map(line -> line.replaceAll(" (\\w+)=(\\w+)", ",\"$1\":\"$2\"")
                                .replaceFirst(
                                        "(\\w+)(.*) (\\w+)",
                                        "{\"metric\":{\"__name__\":\"$1\"$2},\"value\":[1,\"$3\"]}"))
                        .collect(Collectors.joining(",", "{" + otherMembers + "\"data\":{\"result\":[", "]}}"))));
    }

    @Test
    void soIsOneBesideATypeLabel() {
        serve(USUAL + "\ngpfs_quota_block_usage_bytes fs=p filesetname=G quota_type=USR user=ada 1024");
        assertThat(report().ok().err()).contains("storage.labels.user");
    }
}
