package org.corehours;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.app.Main;
import org.corehours.platform.Host;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Makes docs/commands.md from the definitions that also give {@code --help}. */
final class CommandsPage {
    private static final int SHARED_FROM = 4;
    private static final String TABLE_HEAD = "| Argument | Meaning |\n| --- | --- |\n";

    private final CommandSpec root = Main.commandLine(Host.system(), "").getCommandSpec();
    private final List<CommandSpec> commands = root.subcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .toList();

    /** The rows that many commands have in the same words. */
    private final List<String> shared = commands.stream()
            .flatMap(CommandsPage::argumentsOf)
            .collect(Collectors.groupingBy(CommandsPage::row, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .filter(row -> row.getValue() >= SHARED_FROM)
            .map(Map.Entry::getKey)
            .toList();

    String text() {
        return """
                # Commands

                <!-- This page is generated from the definitions of the commands. CONTRIBUTING.md says how to renew it. -->

                `corehours COMMAND --help` prints the same. Results go to standard output, and progress and warnings to standard error.
                See also the [exit codes](monthly.md#exit-codes).

                | Command | What it does |
                | --- | --- |
                %s
                ## Shared options

                Every command takes `--help` and `--verbose`. The sections below say which commands take the others.

                %s%s%s%s""".formatted(
                        commands.stream().map(CommandsPage::summary).collect(Collectors.joining()),
                        TABLE_HEAD,
                        String.join("", shared),
                        root.options().stream().map(CommandsPage::row).collect(Collectors.joining()),
                        commands.stream().map(this::section).collect(Collectors.joining()));
    }

    private static String summary(CommandSpec command) {
        return "| [`%s`](#%1$s) | %s |\n"
                .formatted(command.name(), prose(command.usageMessage().header()));
    }

    private String section(CommandSpec command) {
        UsageMessageSpec usage = command.usageMessage();
        Map<Boolean, List<ArgSpec>> arguments =
                argumentsOf(command).collect(Collectors.partitioningBy(argument -> shared.contains(row(argument))));
        String own = arguments.get(false).stream().map(CommandsPage::row).collect(Collectors.joining());
        String others = arguments.get(true).stream()
                .map(option -> "`" + ((OptionSpec) option).longestName() + "`")
                .collect(Collectors.joining(", "));
        return Stream.of(
                        "## " + command.name(),
                        prose(usage.header()) + " " + prose(usage.description()),
                        own.isEmpty() ? "" : TABLE_HEAD + own,
                        others.isEmpty() ? "" : "It takes these [shared options](#shared-options): " + others + ".",
                        "```\n"
                                + String.join("\n", usage.footer())
                                        .formatted()
                                        .stripIndent()
                                        .strip() + "\n```")
                .filter(part -> !part.isEmpty())
                .map(part -> "\n" + part.strip() + "\n")
                .collect(Collectors.joining());
    }

    private static Stream<ArgSpec> argumentsOf(CommandSpec command) {
        return Stream.<ArgSpec>concat(
                        command.positionalParameters().stream(),
                        command.options().stream().sorted(Comparator.comparingInt(OptionSpec::order)))
                .filter(argument -> !argument.inherited());
    }

    private static String row(ArgSpec argument) {
        String value = argument.paramLabel() + (argument.splitRegex().isEmpty() ? "" : ",...");
        String name = argument instanceof OptionSpec option
                ? option.longestName() + (option.arity().max() == 0 ? "" : " " + value)
                : value;
        return "| `%s` | %s |\n"
                .formatted(
                        name.replace("|", "\\|"), prose(argument.description()).replace("|", "\\|"));
    }

    private static String prose(String... lines) {
        return String.join(" ", lines).formatted().replaceAll("--[a-z-]+", "`$0`");
    }
}
