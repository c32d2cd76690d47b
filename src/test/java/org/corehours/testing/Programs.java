package org.corehours.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.corehours.app.Main;

/** Runs other programs, and corehours itself as a process. */
public final class Programs {
    private Programs() {}

    /** The installed command under "make test-real"; otherwise a JVM on the test's class path. */
    public static List<String> corehoursCommand() {
        String installed = System.getProperty("corehours.installed");
        return installed != null
                ? List.of(installed)
                : List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName());
    }

    public static Outcome run(Object... command) {
        return run(Map.of(), command);
    }

    public static Outcome run(Map<String, String> environment, Object... command) {
        try {
            Path out = Files.createTempFile("out", null);
            Path err = Files.createTempFile("err", null);
            var builder = new ProcessBuilder(Cli.words(command))
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().putAll(environment);
            Process process = builder.start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(15, TimeUnit.MINUTES))
                        .as("%s ends", builder.command())
                        .isTrue();
                return new Outcome(
                        process.exitValue(),
                        new String(Files.readAllBytes(out), UTF_8),
                        new String(Files.readAllBytes(err), UTF_8));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A loopback port that nothing listens on at the moment. */
    public static int freePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
