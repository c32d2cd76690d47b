package org.corehours.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.corehours.platform.Host;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/**
 * The build uses this class to generate the man page and the bash completion from the command definitions, so that both
 * always match the commands.
 */
final class ManPageGenerator {
    private ManPageGenerator() {}

    public static void main(String[] args) throws IOException {
        CommandLine root = Main.commandLine(Host.system(), "");
        Files.writeString(Files.createDirectories(Path.of(args[0], "man/man1")).resolve("corehours.1"), manPage(root));
        Files.writeString(
                Files.createDirectories(Path.of(args[0], "bash-completion/completions"))
                        .resolve("corehours"),
                AutoComplete.bash("corehours", root));
    }

    /** The page is written directly in roff. picocli's own generator writes AsciiDoc, which needs Ruby to convert. */
    private static String manPage(CommandLine root) {
        List<String> page = new ArrayList<>(List.of(
                ".TH COREHOURS 1 \"\" \"corehours " + Main.Version.number() + "\"",
                ".SH NAME",
                "corehours \\- " + text(root.getCommandSpec().usageMessage().description()),
                ".SH SYNOPSIS",
                ".B corehours",
                ".I COMMAND",
                ".RI [ OPTION ]...",
                ".SH OPTIONS"));
        root.getCommandSpec().options().forEach(option -> describe(option, page));
        root.getSubcommands().values().forEach(command -> describe(command.getCommandSpec(), page));
        page.addAll(List.of(
                ".SH ENVIRONMENT",
                ".TP",
                ".B JAVA_HOME",
                "The Java to run on, 17 or newer. Default: the java on the PATH.",
                ".TP",
                ".B JAVA_OPTS",
                "Passed on to Java.",
                ""));
        return String.join("\n", page);
    }

    private static void describe(CommandSpec command, List<String> page) {
        UsageMessageSpec usage = command.usageMessage();
        page.addAll(List.of(
                ".SH \"" + command.qualifiedName().toUpperCase(Locale.ROOT) + "\"",
                text(usage.header()),
                text(usage.description())));
        Stream.<ArgSpec>concat(command.positionalParameters().stream(), command.options().stream())
                .filter(argument -> !argument.inherited() && !argument.hidden())
                .forEach(argument -> describe(argument, page));
        usage.exitCodeList()
                .forEach((code, meaning) -> page.addAll(List.of(".TP", "Exit code " + code, text(meaning))));
        page.addAll(List.of(".PP", ".nf"));
        Stream.of(usage.footer())
                .flatMap(line -> line.formatted().lines())
                .map(ManPageGenerator::escape)
                .forEach(page::add);
        page.add(".fi");
    }

    private static void describe(ArgSpec argument, List<String> page) {
        String name = argument instanceof OptionSpec option
                ? option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel())
                : argument.paramLabel();
        page.addAll(List.of(".TP", "\\fB" + escape(name) + "\\fR", text(argument.description())));
    }

    private static String text(String... lines) {
        return escape(String.join(" ", lines).formatted().replace('\n', ' '));
    }

    private static String escape(String line) {
        return "\\&" + line.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
    }
}
