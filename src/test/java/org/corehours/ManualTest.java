package org.corehours;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.mail.TemplateFiles;
import org.corehours.platform.Disk;
import org.corehours.platform.Resources;
import org.corehours.reports.monthly.Audience;
import org.corehours.reports.monthly.Report;
import org.corehours.testing.Cli;
import org.corehours.testing.SettingsKeys;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void thePageOfCommandsIsCurrent() throws IOException {
        String current = new CommandsPage().text();
        Files.writeString(Path.of("target/commands.md"), current);

        assertThat(page("commands.md"))
                .as("renew it with: cp target/commands.md docs/")
                .isEqualTo(current);
    }

    @Test
    void theManualIsShortAndNamesNoOldRelease() throws IOException {
        StringBuilder manual = new StringBuilder(Files.readString(Path.of("README.md")));
        for (Path page : pages()) {
            manual.append(page.endsWith("commands.md") ? "" : Files.readString(page));
        }

        assertThat(manual.toString().split("\\s+").length).isLessThanOrEqualTo(20_000);
        assertThat(manual).doesNotContainPattern("(?<![\\d.])[12]\\.\\d\\.0(?!\\.?\\d)");
    }

    @Test
    void initGivesTheFirstRunOfTheManual(@TempDir Path folder) throws IOException {
        String printed = Cli.corehours("init", folder).ok().out();
        String firstRun = "```sh\ncorehours init ~/corehours\n"
                + printed.lines()
                        .filter(line -> line.startsWith("  "))
                        .map(line -> line.strip().replace(folder.toString(), "~/corehours") + "\n")
                        .collect(Collectors.joining())
                + "```";

        assertThat(Files.readString(Path.of("README.md"))).contains(firstRun);
        assertThat(page("setup.md")).contains(firstRun);
    }

    private static List<Path> pages() {
        return Disk.list(Path.of("docs")).stream()
                .filter(file -> file.toString().endsWith(".md"))
                .toList();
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
        List<Path> pages = pages();
        assertThat(Files.readString(Path.of("README.md")))
                .contains(pages.stream().map(page -> "(" + page + ")").toList());
        for (Path page : Stream.concat(
                        pages.stream(),
                        Stream.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md")
                                .map(Path::of))
                .toList()) {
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
