package org.corehours.real;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.corehours.testing.WebServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Storage figures from a real Prometheus that scrapes make-site's quota.prom. */
@Tag("real")
class PrometheusTest {
    private static final Pattern SERIES = Pattern.compile(
            "gpfs_quota_(\\w+)\\{fs=\"(.*?)\",filesetname=\"(.*?)\",quota_type=\"(\\w+)\"(?:,uid=\"(\\d+)\")?} (\\d+)");

    private static final String HUNTER2_IN_BCRYPT = "$2b$04$Nk2HLMpUWv/piKKjfwt5YON0NZIsh5KElpOkghhcG/aXLii39agle";

    @TempDir
    Path folder;

    @Test
    void theStorageTablesMatchTheScrapedFileAndReportsGoOutWithoutThem() throws Exception {
        Programs.run("src/test/tools/make-site", folder, "--jobs", 3000, "--users", 40)
                .ok();
        Site site = new Site(folder);
        List<MatchResult> series =
                SERIES.matcher(site.read("quota.prom")).results().toList();
        List<String> filesets = series.stream()
                .filter(each -> each.group(4).equals("FILESET"))
                .map(each -> each.group(3))
                .distinct()
                .toList();
        int port = Programs.freePort();
        site.settings(site.read("site.yml") + "storage:\n  prometheus: http://127.0.0.1:" + port
                + "\n  scratch: [{cluster: alder, filesystem: alder.gpfs, fileset: root}]\n  projects:\n"
                + filesets.stream()
                        .map(name ->
                                "    - {sponsor: " + name + ", filesystem: projects.storage, fileset: " + name + "}\n")
                        .collect(Collectors.joining()));

        var exporter =
                com.sun.net.httpserver.HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        exporter.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().add("Content-Type", "text/plain; version=0.0.4");
                exchange.sendResponseHeaders(200, 0);
                Files.copy(site.file("quota.prom"), exchange.getResponseBody());
            }
        });
        exporter.start();
        Process prometheus = startPrometheus(site, port, exporter.getAddress().getPort());
        try {
            SlurmLab.await("both scrapes", () -> hasTwoExporters(port));
            report(site).ok();
        } finally {
            prometheus.destroy();
            prometheus.waitFor();
            exporter.stop(0);
        }

        Map<String, String> netids = site.csv("people.csv").stream()
                .collect(Collectors.toMap(row -> row.get("uid"), row -> row.get("netid"), (a, b) -> a));
        assertThat(filesets).hasSize(3);
        for (var each : series) {
            if (each.group(1).equals("block_usage_bytes")) {
                assertShown(site, each, netids);
            }
            if (each.group(1).equals("files_usage") && each.group(4).equals("FILESET")) {
                assertThat(site.prose(each.group(3).toLowerCase(Locale.ROOT)))
                        .contains(String.format(Locale.US, "; %,d of", Long.parseLong(each.group(6))));
            }
        }

        report(site).ok();
        assertThat(site.prose(filesets.get(0).toLowerCase(Locale.ROOT)))
                .contains("PEOPLE")
                .doesNotContain("STORAGE");
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " "))
                .contains("storage is left out of the reports: cannot query Prometheus at http://127.0.0.1:" + port);
    }

    @Test
    void theManualsSettingsReadTreydocksExporterBehindALogin() throws Exception {
        String scraped = """
                gpfs_fileset_used_bytes{fileset="G",fs="project"} 4.398046511104e+12
                gpfs_fileset_limit_bytes{fileset="G",fs="project"} 8.796093022208e+12
                gpfs_fileset_used_files{fileset="G",fs="project"} 1200
                gpfs_fileset_limit_files{fileset="G",fs="project"} 0
                gpfs_user_used_bytes{fileset="G",fs="project",user="ada"} 1.099511627776e+12
                gpfs_user_used_bytes{fileset="",fs="scratch",user="ada"} 1536
                gpfs_user_limit_bytes{fileset="",fs="scratch",user="ada"} 2048
                """;
        String names = Files.readString(Path.of("docs/storage.md")).replaceFirst("(?s).*?\n(  labels: .*?)```.*", "$1");
        int port = Programs.freePort();
        Site site = new Site(folder)
                .jobs(Job.of("ada", "2026-11-02"))
                .write("people.csv", "netid,uid,sponsor\nada,11,grace\n")
                .write("web.yml", "basic_auth_users: {reader: '" + HUNTER2_IN_BCRYPT + "'}")
                .settings("""
                        people: {file: people.csv}
                        storage:
                          prometheus: http://127.0.0.1:%d
                          username: reader
                          password: hunter2
                          projects: [{sponsor: grace, filesystem: project, fileset: G}]
                          scratch: [{cluster: alder, filesystem: scratch}]
                        """.formatted(port) + names);
        try (var exporter = new WebServer().answering(request -> new WebServer.Answer(200, scraped))) {
            Process prometheus = startPrometheus(
                    site, port, URI.create(exporter.url()).getPort(), "--web.config.file=" + site.file("web.yml"));
            try {
                SlurmLab.await("three scrapes", () -> exporter.requests().size() > 2);
                report(site).ok();
                assertThat(site.prose("grace"))
                        .contains(
                                "project/G: 4.0 TiB of 8.0 TiB (50%); 1,200 files.",
                                "ada (UID 11): 1.0 TiB", "ada: 1.5 KiB of 2.0 KiB");
                site.settings(site.read("site.yml").replace("hunter2", "guess"));
                assertThat(report(site).ok().err()).contains("HTTP 401");
            } finally {
                prometheus.destroy();
                prometheus.waitFor();
            }
        }
    }

    private static void assertShown(Site site, MatchResult usage, Map<String, String> netids) {
        String amount = size(Long.parseLong(usage.group(6)));
        String uid = usage.group(5);
        if (usage.group(2).equals("projects.storage")) {
            assertThat(site.prose(usage.group(3).toLowerCase(Locale.ROOT)))
                    .containsOnlyOnce(
                            uid == null
                                    ? usage.group(3) + ": " + amount + " of "
                                    : netids.getOrDefault(uid, "unknown") + " (UID " + uid + "): " + amount);
            return;
        }
        site.usage().stream()
                .filter(row -> row.get("netid").equals(netids.get(uid))
                        && !row.get("sponsor").isEmpty())
                .forEach(row -> assertThat(site.prose(row.get("sponsor")))
                        .contains(row.get("netid") + ": " + amount + " of 1.0 TiB"));
    }

    private static String size(long bytes) {
        int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format(Locale.US, "%.1f %ciB", bytes / Math.pow(1024, power), " KMGTP".charAt(power));
    }

    /** Two jobs scrape the one file, so that every series comes twice. */
    private static Process startPrometheus(Site site, int port, int exporterPort, String... options)
            throws IOException {
        String target = "static_configs: [{targets: ['127.0.0.1:" + exporterPort + "']}]";
        site.write(
                "prometheus.yml",
                "global: {scrape_interval: 1s}\nscrape_configs: [{job_name: a, " + target + "}, {job_name: b, " + target
                        + "}]\n");
        return new ProcessBuilder(Cli.words(
                        "prometheus",
                        "--config.file=" + site.file("prometheus.yml"),
                        "--storage.tsdb.path=" + site.file("tsdb"),
                        "--web.listen-address=127.0.0.1:" + port,
                        options))
                .redirectErrorStream(true)
                .redirectOutput(site.file("prometheus.log").toFile())
                .start();
    }

    private static boolean hasTwoExporters(int port) {
        try (var in = URI.create("http://127.0.0.1:" + port + "/api/v1/query?query=gpfs_quota_files_usage")
                .toURL()
                .openStream()) {
            String answer = new String(in.readAllBytes(), UTF_8);
            return answer.contains("\"job\":\"a\"") && answer.contains("\"job\":\"b\"");
        } catch (IOException e) {
            return false;
        }
    }

    private static Outcome report(Site site) {
        return Programs.run(
                Programs.corehoursCommand(),
                site.reportArguments(
                        "sponsors", "--months=3", "--as-of=2026-12-01", "--quiet", "--out", site.file("out")));
    }
}
