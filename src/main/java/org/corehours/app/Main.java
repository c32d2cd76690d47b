package org.corehours.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.corehours.launch.Series;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, for the launcher and for tests alike. */
@Command(
        name = "corehours",
        versionProvider = Main.Version.class,
        sortOptions = false,
        description = "Monthly usage reports for the sponsors and users of Slurm clusters.",
        footerHeading = "%nTo begin:%n",
        footer = {"  corehours demo", "  corehours init ~/corehours"})
public final class Main {
    /** {@code daily} sets this for each command that it runs. */
    Optional<Series> series = Optional.empty();

    private Main() {}

    public static void main(String[] args) {
        // These properties stop picocli from searching by reflection for things that no command uses.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        Host host = Host.system();
        System.exit(
                Set.of("daily", "report", "bill", "watch", "limits").contains(commandIn(args))
                        ? GracefulStop.around(host, () -> run(host, args))
                        : run(host, args));
    }

    @Option(
            names = "--verbose",
            scope = CommandLine.ScopeType.INHERIT,
            order = 1000,
            description = "Show the frameworks' log, each step's counts, and the stack trace of a failure.")
    private boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            order = 1001,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            order = 1002,
            description = "Print the version.")
    boolean version;

    private static String commandIn(String... args) {
        return Stream.of(args)
                .filter(word -> !word.startsWith("--verbose"))
                .findFirst()
                .orElse("");
    }

    boolean isVerbose() {
        return verbose;
    }

    public static int run(Host host, String... args) {
        CommandLine commandLine = commandLine(host, commandIn(args));
        commandLine.setOut(new PrintWriter(host.out(), true, UTF_8)).setErr(new PrintWriter(host.err(), true, UTF_8));

        commandLine.setParameterExceptionHandler((wrong, ignored) -> explain(wrong));
        Main options = commandLine.getCommand();
        commandLine.setExecutionStrategy(parsed -> {
            Logger.getLogger("").setLevel(options.verbose ? Level.INFO : Level.OFF);
            return new CommandLine.RunLast().execute(parsed);
        });
        commandLine.setExecutionExceptionHandler((thrown, command, parsed) -> fail(host, thrown, options.verbose));
        try {
            if (args.length == 0) {
                commandLine.usage(commandLine.getErr());
                return ExitCode.BAD_INPUT.number();
            }
            return commandLine.execute(args);
        } catch (OutOfMemoryError e) {
            return fail(host, e, false);
        } finally {
            host.out().flush();
        }
    }

    /**
     * Registers only the wanted command, or all commands if there is none of that name. Reading the commands'
     * annotations takes most of the start-up time of the small commands.
     */
    public static CommandLine commandLine(Host host, String wanted) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("daily", () -> new DailyCommand(host));
        commands.put("report", () -> new ReportCommand(host));
        commands.put("bill", () -> new BillCommand(host));
        commands.put("watch", () -> new WatchCommand(host));
        commands.put("limits", () -> new LimitsCommand(host));
        commands.put("send", () -> new SendCommand(host));
        commands.put("jobs", () -> new JobsCommand(host));
        commands.put("balance", () -> new BalanceCommand(host));
        commands.put("status", () -> new StatusCommand(host));
        commands.put("cancel", () -> new CancelCommand(host));
        commands.put("forget", () -> new ForgetCommand(host));
        commands.put("check", () -> new CheckCommand(host));
        commands.put("init", () -> new InitCommand(host));
        commands.put("demo", () -> new DemoCommand(host));
        commands.put("debug-script", () -> new DebugScriptCommand(host));
        commands.put("template", () -> new TemplateCommand(host));
        commands.put("slot", () -> new SlotCommand(host));
        CommandLine root = new CommandLine(new Main());
        if (commands.containsKey(wanted)) {
            commands.keySet().retainAll(Set.of(wanted));
        }
        commands.forEach((name, command) -> root.addSubcommand(name, command.get()));
        root.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().usageMessage().sortOptions(false));
        // picocli would wrap a long example, and it could then not be pasted.
        root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_FOOTER, Main::unwrappedFooter);
        return root.setHelpSectionMap(root.getHelpSectionMap())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static String unwrappedFooter(CommandLine.Help help) {
        return (String.join("%n", help.commandSpec().usageMessage().footer()) + "%n").formatted();
    }

    private static int explain(ParameterException wrong) {
        PrintWriter err = wrong.getCommandLine().getErr();
        err.println("corehours: " + wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, err);
        err.println("See " + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
        return ExitCode.BAD_INPUT.number();
    }

    private static int fail(Host host, Throwable thrown, boolean verbose) {
        Failure failure = Failure.of(thrown);
        host.out().flush();
        new Console(host, false).error(failure.getMessage());
        if (verbose) {
            thrown.printStackTrace(host.err());
        }
        return failure.exitCode().number();
    }

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        static String number() {
            return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
        }

        @Override
        public String[] getVersion() {
            return new String[] {"corehours " + number()};
        }
    }
}
