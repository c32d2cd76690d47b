package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.alerts.PublishingSite;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The published metrics, as promtool judges them and as a real node_exporter serves them. */
@Tag("real")
class NodeExporterTest {
    @Test
    void promtoolAcceptsTheFileAndNodeExporterServesEverySample(@TempDir Path folder) throws Exception {
        Site published = publish(folder);
        Outcome lint = Programs.run(
                        "sh", "-c", "promtool check metrics <\"$1\"", "sh", published.file("corehours.prom"))
                .ok();
        assertThat(lint.out() + lint.err()).isEmpty();

        String served = scrape(published.folder());

        assertThat(served).contains("\nnode_textfile_scrape_error 0\n", "label=\"Zoë's \\\"big\\\" \\\\ grant\"");
        assertThat(samples(served)).isEqualTo(samples(published.read("corehours.prom")));
        assertThat(samples(served).keySet().stream()
                        .map(series -> series.get(0))
                        .distinct())
                .hasSize(11);
    }

    /** The site has every metric, an awkward label, and two allocations with the same labels. */
    private static Site publish(Path folder) throws IOException {
        try (SmtpServer server = new SmtpServer()) {
            PublishingSite site = new PublishingSite(folder, server.port());
            site.settings(
                    "people: {accounts: {chem: marie, phys: marie}}\ncharges: {currency: USD, rates: [{cpu-hour: 0.01}]}");
            site.allocations("""
                    chem,cpu-hours,400,2026-10-01,2027-06-30,,,marie
                    chem,cpu-hours,900,2026-11-01,2027-06-30,,,marie
                    phys,cpu-hours,400,2026-10-01,2027-06-30,alder,"Zoë's ""big"" \\ grant",marie
                    """);
            Cli.corehours(site.files().reportArguments("sponsors", "--email")).ok();
            Cli.corehours("bill", "--close", "--basepath", site.files().folder())
                    .ok();
            site.watch(Cli.NOW, "--email").ok();
            return site.published();
        }
    }

    /** node_exporter runs as an ordinary user, as it does at a site. */
    private static String scrape(Path published) throws Exception {
        Programs.run("chmod", "755", published.resolve("../..")).ok();
        String address = "127.0.0.1:" + Programs.freePort();
        Process exporter = new ProcessBuilder(
                        "setpriv",
                        "--reuid=nobody",
                        "--regid=nogroup",
                        "--clear-groups",
                        "prometheus-node-exporter",
                        "--web.listen-address=" + address,
                        "--collector.disable-defaults",
                        "--collector.textfile",
                        "--collector.textfile.directory=" + published)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            SlurmLab.await(
                    "node_exporter",
                    () -> !exporter.isAlive() || !metrics(address).isEmpty());
            return metrics(address);
        } finally {
            exporter.destroy();
            exporter.waitFor();
        }
    }

    private static String metrics(String address) {
        try (InputStream in =
                URI.create("http://" + address + "/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException notYet) {
            return "";
        }
    }

    /** Each value by its metric and labels. node_exporter sorts the labels, and adds empty ones. */
    private static Map<List<String>, Double> samples(String text) {
        Pattern label = Pattern.compile("\\w+=\"(?:[^\"\\\\]|\\\\.)+\"(?=[,}])");
        return text.lines()
                .filter(line -> line.startsWith("corehours_"))
                .collect(Collectors.toMap(
                        line -> Stream.concat(
                                        Stream.of(line.split("[{ ]", 2)[0]),
                                        label.matcher(line)
                                                .results()
                                                .map(MatchResult::group)
                                                .sorted())
                                .toList(),
                        line -> Double.valueOf(StringUtils.substringAfterLast(line, ' '))));
    }
}
