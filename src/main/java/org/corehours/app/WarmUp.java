package org.corehours.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.allocations.BalancesJson;
import org.corehours.app.demo.InventedCentre;
import org.corehours.platform.Disk;
import org.corehours.platform.Host;

/**
 * The installation uses this class to run each kind of command once on the demo, so that Java can record the classes
 * that they load. Java 25 and later also record which code is hot, so one of the reports has a large input.
 */
final class WarmUp {
    private static final int COPIES = 6;

    private WarmUp() {}

    public static void main(String[] args) throws IOException {
        Path demo = Disk.temporaryFolder();
        String base = "--basepath=" + demo;
        String input = "--input=" + demo.resolve(InventedCentre.RECENT_JOBS);
        Main.run(Host.system(), "demo", demo.toString());
        Stream.of(
                        List.of(
                                "report",
                                "sponsors",
                                base,
                                "--input=" + manyJobs(demo),
                                "--months=" + InventedCentre.MONTHS,
                                "--as-of=2026-12-01"),
                        List.of("jobs", base, input, "--start=2026-11-01", "--end=2026-11-30", "--all"),
                        List.of("jobs", base, input, "--start=2026-11-01", "--end=2026-11-01", "--all", "--csv"),
                        List.of("status", base, "--json"),
                        List.of("balance", "--from=" + publishedSample(demo), "--account=chem"),
                        List.of("--help"),
                        List.of("slot", "--help"),
                        List.of("debug-script", "1"),
                        List.of("template", base),
                        List.of("template", "multi-node", base),
                        List.of("slot", "c=0", "--", "true"),
                        List.of("slot", "c=0", "--json"))
                .forEach(command -> Main.run(Host.system(), command.toArray(String[]::new)));
        Disk.delete(demo);
    }

    /** The demo mails nothing, and so publishes nothing. */
    private static Path publishedSample(Path demo) {
        Disk.write(demo.resolve(BalancesJson.FILE), """
                {"version": 1, "written": "2026-12-01T06:00:00Z", "timezone": "UTC", "complete": true, "allocations": [
                  {"accounts": ["chem"], "source": "file", "resource": "cpu-hours", "granted-hours": 100, "used-hours": 80.5,
                   "at-least": false, "as-of": "2026-12-01T06:00:00Z", "outlook": "runs-out", "runs-out": "2099-01-01",
                   "last-day": "2099-06-30", "decays": false, "enforced": true, "covers": ["chem"], "members": ["ada"]}]}
                """);
        return demo;
    }

    /** Writes a file with many copies of the demo's jobs, each under a new id. */
    private static Path manyJobs(Path demo) throws IOException {
        String jobs = Files.readString(demo.resolve(InventedCentre.EARLIER_JOBS));
        Path file = demo.resolve("many.psv");
        Disk.write(file, out -> {
            for (int copy = 1; copy <= COPIES; copy++) {
                out.write(
                        jobs.replaceAll("(?m)^([\\d_]+\\|)", copy + "$1" + copy).getBytes(UTF_8));
            }
        });
        return file;
    }
}
