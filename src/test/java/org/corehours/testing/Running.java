package org.corehours.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A process whose standard error a test follows, to signal it at a chosen point. */
public final class Running implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Process process;
    private final BufferedReader err;
    private final StringBuilder said = new StringBuilder();

    public Running(List<String> command) throws IOException {
        var builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // These runs are too short to repay the optimising compiler.
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        process = builder.start();
        process.getOutputStream().close();
        err = process.errorReader(UTF_8);
        CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .execute(process::destroyForcibly);
    }

    /** Reads up to the first such line, and tells whether there was one. */
    public boolean await(Predicate<String> wanted) throws IOException {
        for (String line = err.readLine(); line != null; line = err.readLine()) {
            said.append(line).append('\n');
            if (wanted.test(line)) {
                return true;
            }
        }
        return false;
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public CompletableFuture<Process> onExit() {
        return process.onExit();
    }

    public long pid() {
        return process.pid();
    }

    /** SIGTERM. Unlike the process's own method, the handle's leaves the streams open. */
    public void terminate() {
        process.toHandle().destroy();
    }

    /** SIGKILL. */
    public void kill() {
        process.toHandle().destroyForcibly();
    }

    public Outcome outcome() throws IOException, InterruptedException {
        await(line -> false);
        return new Outcome(process.waitFor(), "", said.toString());
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
