package org.corehours.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** One call of another program. It uses no shell, has a timeout, and writes its output straight to files. */
public record Program(List<String> words, Map<String, String> environment, Duration timeout) {

    /** Finds a program as a shell does. A symbolic link is not resolved, because an upgrade may point it elsewhere. */
    public static Optional<Path> find(String name, String searchPath) {
        return Stream.of(searchPath.split(":", -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Returns the exit code. If the wait ends for any other reason, the program and its children are killed. */
    public int run(Path output, Path errors, StopSignal stop) throws IOException, TimeoutException {
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(output.toFile()).redirectError(errors.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            process.getOutputStream().close();
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                stop.check();
                if (System.nanoTime() - deadline > 0) {
                    throw new TimeoutException("timed out after " + timeout.toSeconds() + " s");
                }
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            throw Failure.failed(words.get(0) + " was interrupted");
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }
}
