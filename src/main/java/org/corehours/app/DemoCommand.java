package org.corehours.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.corehours.app.demo.InventedCentre;
import org.corehours.launch.BasePath;
import org.corehours.platform.Console;
import org.corehours.platform.Disk;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code corehours demo}: the real commands on an invented centre. */
@Command(
        header = "Makes the mails, bills and pages of an invented centre, with no Slurm and no server.",
        footerHeading = "%nExample:%n",
        footer = "  corehours demo /tmp/demo")
final class DemoCommand implements Callable<Integer> {
    /**
     * One command of the demo.
     *
     * @param out the folder that gets the command's files, or the .txt file that gets what the command prints. It is empty
     *     if the command only fills the archive.
     * @param settings the name of the settings file. A command without inputs takes none.
     */
    private record Step(String note, String command, List<String> inputs, String out, String settings) {
        Step(String note, String command, List<String> inputs, String out) {
            this(note, command, inputs, out, "site.yml");
        }

        boolean prints() {
            return out.endsWith(".txt");
        }
    }

    private static final List<String> RECENT = List.of(InventedCentre.RECENT_JOBS);
    private static final List<String> ALL = List.of(InventedCentre.EARLIER_JOBS, InventedCentre.RECENT_JOBS);

    /** The demo prints this report, because its group has an allocation, findings, two funds and storage. */
    private static final String SAMPLE = "sponsors/reports/fbright.txt";

    private final Host host;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "Where to put it. Default: corehours-demo.")
    private Path folder = Path.of("corehours-demo");

    DemoCommand(Host host) {
        this.host = host;
    }

    private static List<Step> steps(String failedJob) {
        return List.of(
                new Step(
                        "Archiving the history",
                        "report sponsors --archive --months=" + InventedCentre.MONTHS,
                        List.of(InventedCentre.EARLIER_JOBS, InventedCentre.BEFORE_LATE_RECORD),
                        ""),
                new Step(
                        "Closing October's bill",
                        "bill --month=2026-10 --close",
                        List.of(InventedCentre.BEFORE_LATE_RECORD),
                        "",
                        InventedCentre.MISTAKEN_SETTINGS),
                new Step("Closing November's bill", "bill --correct=2026-10 --close", RECENT, "bill"),
                new Step("Writing the sponsors' reports", "report sponsors", RECENT, "sponsors"),
                new Step("Writing the users' reports", "report users", RECENT, "users"),
                new Step("Writing the alerts", "watch --as-of=" + InventedCentre.NOW.toLocalDate(), RECENT, "watch"),
                new Step("Writing the centre's page", "report centre --months=12", ALL, "centre"),
                new Step("Showing a balance", "balance --account=brightwater", List.of(), "terminal/balance.txt"),
                new Step("Listing one user's jobs", "jobs --user=gyilmaz", RECENT, "terminal/jobs.txt"),
                new Step("Explaining a failed job", "jobs " + failedJob, RECENT, "terminal/job.txt"));
    }

    @Override
    public Integer call() throws IOException {
        prepareFolder();
        Console console = new Console(host, false);
        console.note("Inventing a centre's jobs...");
        String failedJob = InventedCentre.writeTo(folder);
        for (Step step : steps(failedJob)) {
            console.note(step.note() + "...");
            int exit = run(step);
            if (exit != 0) {
                return exit;
            }
        }
        host.out().println("\n" + Files.readString(folder.resolve(SAMPLE)));
        host.out()
                .println(
                        "That is one sponsor's mail, as plain text. To see all the mails and pages, open this file in a browser:");
        host.out().println("  " + folder.resolve("index.html").toAbsolutePath());
        return ExitCode.DONE.number();
    }

    /** Removes an earlier demo's archive and state. A folder from which mail was sent has become a real site, and is refused. */
    private void prepareFolder() {
        if (!Disk.list(folder).isEmpty() && Files.notExists(folder.resolve(".demo"))) {
            throw Failure.badInput(folder + " holds other files; name a new or empty folder for the demo");
        }
        if (!Disk.list(new BasePath(folder).receipts()).isEmpty()) {
            throw Failure.badInput(folder + " holds the record of a mailing; name a new or empty folder for the demo");
        }
        Disk.write(folder.resolve(".demo"), "");
        Disk.delete(folder.resolve("archive"));
        Disk.delete(folder.resolve("state"));
    }

    /** Runs one command by the demo's clock. Its messages are shown only if it fails. */
    private int run(Step step) {
        List<String> words = new ArrayList<>(List.of(step.command().split(" ", -1)));
        if (!step.inputs().isEmpty()) {
            words.addAll(List.of("--basepath=" + folder, "--config=" + folder.resolve(step.settings())));
        }
        if (!step.prints()) {
            words.add("--quiet");
        }
        step.inputs().forEach(input -> words.add("--input=" + folder.resolve(input)));
        if (!step.out().isEmpty() && !step.prints()) {
            Disk.delete(folder.resolve(step.out()));
            words.add("--out=" + folder.resolve(step.out()));
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        Host inDemo = new Host(
                host.in(),
                new PrintStream(printed, false, UTF_8),
                new PrintStream(messages, true, UTF_8),
                Map.of(
                        "COLUMNS",
                        "80",
                        BalanceCommand.VARIABLE,
                        folder.resolve("watch").toString()),
                Clock.fixed(InventedCentre.NOW.toInstant(), InventedCentre.NOW.getZone()),
                false,
                host.stop());
        int exit = Main.run(inDemo, words.toArray(String[]::new));
        if (exit != 0) {
            host.err().print(messages.toString(UTF_8));
        } else if (step.prints()) {
            Disk.write(folder.resolve(step.out()), "$ corehours " + step.command() + "\n" + printed.toString(UTF_8));
        }
        return exit;
    }
}
