package org.corehours.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.corehours.disk.Disk;
import org.corehours.disk.Resources;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code corehours demo}: the real job on a bundled, invented centre. */
@Command(
        header = "Runs the real job on an invented centre, with no Slurm and no server.",
        footerHeading = "%nExample:%n",
        footer = "  corehours demo /tmp/demo")
final class DemoCommand implements Callable<Integer> {
    private static final List<String> FILES = List.of(
            "site.yml", "jobs.psv.gz", "people.csv", "storage.csv", "allocations.csv", "funds.csv", "adjustments.csv");

    /**
     * The demo prints this sponsor's report. The group is small, and has an allocation, findings, a trend and storage.
     */
    private static final String SAMPLE = "fbrig2";

    /** The period that the invented jobs cover. */
    private static final Period PERIOD = new Period(LocalDate.of(2026, 9, 1), LocalDate.of(2026, 11, 30));

    private final Host host;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "Where to put it. Default: corehours-demo.")
    private Path folder = Path.of("corehours-demo");

    DemoCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() throws IOException {
        if (!Disk.list(folder).isEmpty() && Files.notExists(folder.resolve(".demo"))) {
            throw Failure.badInput(folder + " holds other files; name a new or empty folder for the demo");
        }
        Disk.write(folder.resolve(".demo"), "");
        FILES.forEach(name -> Disk.write(folder.resolve(name), out -> out.write(Resources.bytes("demo/" + name))));
        for (ReportType type : ReportType.REPORTS) {
            int exit = run(type, "report", type.toString(), "--start=" + PERIOD.first(), "--end=" + PERIOD.last());
            if (exit != 0) {
                return exit;
            }
        }
        int exit = run(ReportType.BILL, "bill", "--month=" + YearMonth.from(PERIOD.last()));
        if (exit != 0) {
            return exit;
        }
        exit = Main.run(
                host,
                "watch",
                "--basepath=" + folder,
                "--input=" + folder.resolve("jobs.psv.gz"),
                "--as-of=" + PERIOD.dayAfter());
        if (exit != 0) {
            return exit;
        }
        host.out().println("That is what \"corehours watch\" would send on " + PERIOD.dayAfter() + ".\n");
        Path sponsors = folder.resolve("sponsors");
        host.out().println(Files.readString(sponsors.resolve("reports/" + SAMPLE + ".txt")));
        host.out().println("That is one sponsor's report. To see the HTML, open these in a browser:");
        host.out().println("  this report     " + sponsors.resolve("reports/" + SAMPLE + ".html"));
        host.out().println("  all sponsors'   " + sponsors.resolve("reports"));
        host.out().println("  all users'      " + folder.resolve("users/reports"));
        host.out().println("  the digest      " + sponsors.resolve("digest.html"));
        host.out().println("  the centre's    " + folder.resolve("centre/centre.html"));
        host.out().println("  the statements  " + folder.resolve("bill/statements"));
        return ExitCode.DONE.number();
    }

    private int run(ReportType type, String... command) {
        Stream<String> options = Stream.of(
                "--basepath=" + folder,
                "--input=" + folder.resolve("jobs.psv.gz"),
                "--out=" + folder.resolve(type.toString()),
                "--quiet");
        return Main.run(host, Stream.concat(Stream.of(command), options).toArray(String[]::new));
    }
}
