package org.corehours.jobs;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.corehours.platform.Disk;
import org.corehours.platform.StopSignal;

/** A private temporary folder. It is deleted when the command ends, also after Ctrl-C, SIGTERM or a hang-up. */
final class Scratch implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final Path folder = Disk.temporaryFolder();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    Scratch(StopSignal stop) {
        hook = new Thread(() -> cleanUpOnShutdown(stop));
        Runtime.getRuntime().addShutdownHook(hook);
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    /**
     * Asks the command to end sacct and delete the folder. If the command is blocked on a pipe, this method deletes the
     * folder.
     */
    private void cleanUpOnShutdown(StopSignal stop) {
        stop.request();
        try {
            if (closed.await(GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Disk.delete(folder);
    }

    @Override
    public void close() {
        Disk.delete(folder);
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyRunning) {
            // The hook is already running. The latch has just told it that the folder is deleted.
        }
    }
}
