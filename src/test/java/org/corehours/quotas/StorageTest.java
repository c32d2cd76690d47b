package org.corehours.quotas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Job;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StorageTest {
    private static final String PLACES =
            "projects: [{sponsor: grace, filesystem: fs, fileset: G, label: /projects/G}], scratch: [{cluster: alder, filesystem: tmp, fileset: root, label: /scratch}]";
    private static final String CLEAN = """
            filesystem,fileset,uid,netid,bytes,bytes-limit,files,files-limit
            fs,G,,,4398046511104,8796093022208,1200,0
            fs,G,11,,1099511627776,,,
            fs,G,12,,2199023255552,,,
            fs,G,13,,1099511627776,,,
            tmp,root,,Ada,1536,2048,,
            """;

    @TempDir
    Path folder;

    private Site site(String source) {
        return new Site(folder)
                .jobs(Job.of("ada", "2026-11-02"))
                .write("people.csv", "netid,uid,sponsor\nada,11,grace\n")
                .write("former.csv", "12;gone\n11;earlier\n")
                .settings("people: {file: people.csv}\nstorage: {" + source + ", uids: former.csv, " + PLACES + "}");
    }

    private static String storage(Site site) {
        site.report("sponsors", "--quiet").ok();
        return site.prose("grace").replaceAll(".*STORAGE|DEFINITIONS.*", "");
    }

    @Test
    void aFileGivesEachPersonsAmountAndTheQuota() {
        assertThat(storage(site("file: s.csv").write("s.csv", CLEAN)))
                .isEqualTo(
                        ", as of Dec 2, 2026 * /projects/G: 4.0 TiB of 8.0 TiB (50%); 1,200 files."
                                + " gone (UID 12): 2.0 TiB, 50%; unknown (UID 13): 1.0 TiB, 25%; ada (UID 11): 1.0 TiB, 25%. * /scratch on alder: the group's members keep 1.5 KiB here. ada: 1.5 KiB of 2.0 KiB. ");
    }

    @Test
    void aTotalIsSkippedAndALimitThatIsNotKnownIsNotCalledNone() {
        String typed = CLEAN.replace("8796093022208,1200,0", "n/a,NaN,-").replace("2048", "n/a")
                + "Total,,,,8796093023744,,1200,\n";
        assertThat(storage(site("file: s.csv").write("s.csv", typed).write("former.csv", "12;gone\nTotal;1\n")))
                .contains("/projects/G: 4.0 TiB. gone (UID 12)", "ada: 1.5 KiB. ");
    }

    @Test
    void aSpreadsheetsVersionGivesTheSame() {
        String clean = storage(site("file: s.csv").write("s.csv", CLEAN));
        String saved = "Quotas;;\r\n\r\n"
                + CLEAN.replace(',', ';')
                        .replace("bytes-limit", " Bytes Limit")
                        .replace("1200", "1.200")
                        .replace("1536", "1,536E+3")
                        .replace("\n", "\r\n;;;\r\n");
        assertThat(storage(site("file: s.csv").write("s.csv", saved.getBytes(StandardCharsets.UTF_16))))
                .isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fs,G,11,,5,,,|s.csv:7: contradicts line 3",
                "fs,G,14,,5 TB,,,|s.csv:7: the bytes \"5 TB\"",
                "fs,G,14,,,,,|s.csv:7: the bytes is empty"
            })
    void aWrongRowIsNamed(String row, String message) {
        assertThat(site("file: s.csv")
                        .write("s.csv", CLEAN + row)
                        .report("sponsors")
                        .expect(2)
                        .err())
                .contains(message);
    }

    @Test
    void prometheusValuesAreReadOnceAndOddOnesLeftOut() throws IOException {
        Map<String, List<String>> series = Map.of(
                "used",
                        List.of(
                                series("USR", 11, "1024"),
                                series("USR", 11, "1024"),
                                series("USR", 12, "NaN"),
                                series("GRP", 13, "9"),
                                series("FILESET", 0, "1.2e+21")),
                "gpfs_quota_block_limit_hard_bytes", List.of(series("FILESET", 0, "+Inf")));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/under/api/v1/query", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                String result = series.getOrDefault(
                                exchange.getRequestURI().getQuery().substring("query=".length()), List.of())
                        .toString();
                exchange.getResponseBody()
                        .write(("{\"status\":\"success\",\"data\":{\"result\":" + result + "}}").getBytes(UTF_8));
            }
        });
        server.start();
        try {
            String address = "http://127.0.0.1:" + server.getAddress().getPort();
            assertThat(storage(site("prometheus: '" + address + "/under/', metrics: {bytes: used}")))
                    .endsWith("1.0 ZiB. ada (UID 11): 1.0 KiB, 100%. ");
            assertLeftOut(
                    site("prometheus: '" + address + "/under'"), "has no values for gpfs_quota_block_usage_bytes");
            assertLeftOut(site("prometheus: '" + address + "'"), "HTTP 404");
        } finally {
            server.stop(0);
        }
    }

    private static String series(String type, int uid, String value) {
        return "{\"metric\":{\"fs\":\"fs\",\"filesetname\":\"G\",\"quota_type\":\"%s\",\"uid\":\"%d\"},\"value\":[1,\"%s\"]}"
                .formatted(type, uid, value);
    }

    @Test
    void withoutTheFiguresTheReportsAreStillMadeAndTheDigestSaysWhy() {
        assertLeftOut(site("prometheus: 'http://127.0.0.1:" + Programs.freePort() + "'"), "Connection refused");
        assertLeftOut(site("file: gone.csv"), "gone.csv");
    }

    private static void assertLeftOut(Site site, String why) {
        site.report("sponsors", "--quiet").ok();
        assertThat(site.prose("grace")).contains("PEOPLE").doesNotContain("STORAGE");
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " "))
                .contains("storage is left out of the reports", why);
    }
}
