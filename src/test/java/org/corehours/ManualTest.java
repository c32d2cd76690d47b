package org.corehours;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.app.Main;
import org.corehours.mail.TemplateFiles;
import org.corehours.platform.Disk;
import org.corehours.platform.Host;
import org.corehours.platform.Resources;
import org.corehours.reports.monthly.Audience;
import org.corehours.reports.monthly.Report;
import org.corehours.testing.SettingsKeys;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ManualTest {
    private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");

    private static String page(String name) throws IOException {
        return Files.readString(Path.of("docs", name));
    }

    @Test
    void everySettingsKeyIsInTheManual() throws IOException {
        String page = page("settings.md");
        SortedSet<String> keys = SettingsKeys.all();
        List<String> leaves = keys.stream()
                .filter(key ->
                        keys.stream().noneMatch(other -> other.startsWith(key + ".") || other.startsWith(key + "[]")))
                .toList();
        assertThat(leaves)
                .contains("people.ldap.canary.netid", "owned[].label")
                .filteredOn(key -> !page.contains("`" + key + "`"))
                .isEmpty();
    }

    @Test
    void everyCommandAndOptionIsInTheManual() throws IOException {
        String pages = page("commands.md") + page("job-tools.md") + page("jobs.md") + page("balance.md");
        Map<String, CommandLine> commands = Main.commandLine(Host.system(), "").getSubcommands();
        assertThat(commands.keySet())
                .isNotEmpty()
                .filteredOn(name -> !pages.contains("corehours " + name))
                .isEmpty();
        assertThat(commands.values().stream()
                        .flatMap(command -> command.getCommandSpec().options().stream())
                        .map(option -> option.longestName())
                        .distinct())
                .contains("--email")
                .filteredOn(name ->
                        !Pattern.compile("`" + name + "[ `=]").matcher(pages).find())
                .isEmpty();
    }

    @Test
    void everyTemplateIsInTheManualAndInTheListThatInitWrites() throws IOException {
        String page = page("templates.md");
        assertThat(Disk.list(Path.of("src/main/resources/templates")))
                .extracting(file -> file.getFileName().toString())
                .containsExactlyInAnyOrderElementsOf(TemplateFiles.ALL);
        assertThat(TemplateFiles.ALL)
                .filteredOn(name -> !page.contains("`" + name + "`"))
                .isEmpty();
    }

    @Test
    void everyPageIsListedAndEveryLinkLeadsSomewhere() throws IOException {
        List<Path> pages = Disk.list(Path.of("docs")).stream()
                .filter(file -> file.toString().endsWith(".md"))
                .toList();
        assertThat(Files.readString(Path.of("README.md")))
                .contains(pages.stream().map(page -> "(" + page + ")").toList());
        for (Path page :
                Stream.concat(pages.stream(), Stream.of(Path.of("README.md"))).toList()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link in %s", page).exists();
                if (link.group(2) != null) {
                    assertThat(anchors(target))
                            .as("%s, linked from %s", target, page)
                            .contains(link.group(2));
                }
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.matches("#+ .*"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Test
    void everyReportTypeHasItsTemplates() {
        for (Audience type : Audience.values()) {
            assertThat(TemplateFiles.ALL)
                    .contains(
                            Report.of(type).template() + ".txt", Report.of(type).template() + ".html");
        }
    }

    @Test
    void everyTemplateIsKnownAsOneThatInitWrites() {
        assertThat(Resources.text("released-templates.txt").lines())
                .as("see the top of released-templates.txt")
                .containsAll(TemplateFiles.ALL.stream()
                        .map(name -> TemplateFiles.checksumLine(name, TemplateFiles.builtIn(name)))
                        .toList());
    }
}
