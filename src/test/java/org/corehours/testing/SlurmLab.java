package org.corehours.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.corehours.platform.Disk;

/**
 * A real Slurm on loopback that has run the lab's workload. That takes two minutes, so all tests share one. It is this
 * machine's, or that of the Debian release in {@code SLURM_LAB_SUITE}. Tag its tests "slurm", to run them on each.
 */
public final class SlurmLab {
    private static final Path SCRIPT = Path.of("src/test/tools/slurm-lab").toAbsolutePath();
    private static final int PORTS = 20;

    private final Path folder;

    private SlurmLab(Path folder) {
        this.folder = folder;
    }

    /** Started on first use, and removed when the JVM ends. A lab that fails to start is not tried again. */
    public static SlurmLab shared() {
        return Shared.LAB;
    }

    public Path folder() {
        return folder;
    }

    /** What Slurm's clients need to find the cluster alpha. */
    public Map<String, String> environment() {
        String path = folder.resolve("bin") + ":" + System.getenv("PATH");
        return Map.of("SLURM_CONF", configuration().toString(), "TZ", "UTC", "PATH", path);
    }

    /** The full path of one of Slurm's clients, in the lab's version. */
    public Path program(String name) {
        Path unpacked = folder.resolve("bin").resolve(name);
        return Files.exists(unpacked) ? unpacked : Path.of("/usr/bin", name);
    }

    public Outcome run(Object... command) {
        // Java would look for the program on its own PATH.
        return Programs.run(environment(), "env", command);
    }

    /** Runs as one of the lab's users, in their home. */
    public Outcome runAs(String user, Object... command) {
        List<String> become = List.of("setpriv", "--reuid", user, "--regid", user, "--init-groups");
        return run(become, "env", "-C", home(user), "HOME=" + home(user), "USER=" + user, command);
    }

    public Path home(String user) {
        return folder.resolve("home").resolve(user);
    }

    /** Runs SQL on the accounting database. Rows come back as lines, with tabs between the columns. */
    public String sql(String statements) {
        Path socket = folder.resolve("mysql/socket");
        return run("mariadb", "--no-defaults", "-S", socket, "-NB", "-e", statements, "slurm_acct_db")
                .ok()
                .out();
    }

    /** The id of one of the workload's jobs, such as "requeued". */
    public String jobId(String label) {
        try {
            return Files.readAllLines(folder.resolve("jobs.tsv")).stream()
                    .map(line -> line.split("\t"))
                    .filter(columns -> columns[2].equals(label))
                    .map(columns -> columns[0])
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("the workload has no job " + label));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the lab script's up, env, workload, stop-beta or down. */
    public Outcome verb(String verb) {
        return run(SCRIPT, verb, folder).ok();
    }

    /** Stops slurmdbd. The verb "up" starts it again, with slurmdbd.conf as it then is. */
    public void stopDatabaseDaemon() {
        run(SCRIPT, "stop-dbd", folder).ok();
    }

    /** For what Slurm does in its own time, such as sending a job's record to the database. */
    public static void await(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plusSeconds(300);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("timed out waiting for " + what);
            }
            LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
        }
    }

    private Path configuration() {
        return folder.resolve("etc/alpha/slurm.conf");
    }

    private static SlurmLab start() {
        try {
            SlurmLab lab = new SlurmLab(Files.createTempDirectory(Path.of("/tmp"), "lab"));
            Runtime.getRuntime().addShutdownHook(new Thread(lab::remove));
            Map<String, String> settings = Map.of("SLURM_LAB_PORT", Integer.toString(freePorts()), "TZ", "UTC");
            Programs.run(settings, SCRIPT, "up", lab.folder).ok();
            lab.verb("workload");
            return lab;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void remove() {
        if (Files.exists(folder.resolve("env"))) {
            verb("down");
        }
        Disk.delete(folder);
    }

    /** Below the ports that the kernel hands out, and from a place that differs between test runs. */
    private static int freePorts() {
        long pid = ProcessHandle.current().pid();
        return IntStream.range(0, 500)
                .map(block -> 20_000 + (int) ((pid + block) % 500) * PORTS)
                .filter(first -> IntStream.range(first, first + PORTS).allMatch(SlurmLab::isFree))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }

    private static final class Shared {
        static final SlurmLab LAB = start();
    }
}
