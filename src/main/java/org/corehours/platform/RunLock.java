package org.corehours.platform;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps two processes from sending the same mail. The kernel releases the lock when its holder ends, even if it is
 * killed.
 */
public final class RunLock implements AutoCloseable {
    /** A command that changes the state locks this byte, so that only one such command works at a time. */
    private static final long WRITER_BYTE = 0;

    /**
     * This byte protects the files. Commands that only read share its lock, and a command that writes waits for them. A
     * reader therefore never causes a writer to be refused.
     */
    private static final long FILES_BYTE = 1;

    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final Duration TIME_BETWEEN_TRIES = Duration.ofMillis(500);

    private static final Set<StandardOpenOption> FOR_WRITING =
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);

    private interface Claim {
        boolean succeeds(FileChannel channel) throws IOException;
    }

    private final FileChannel channel;

    private RunLock(FileChannel channel) {
        this.channel = channel;
    }

    /** Takes the lock for a command that changes the state. It waits for up to an hour for another such command. */
    public static RunLock take(Path state, Host host) {
        return take(state, host, LONGEST_WAIT);
    }

    static RunLock take(Path state, Host host, Duration longestWait) {
        long began = System.nanoTime();
        Optional<RunLock> lock = tryToTake(state);
        for (boolean isFirstPause = true; lock.isEmpty(); isFirstPause = false) {
            // The pause comes before the messages, so that a new holder has the time to record its name.
            host.stop().pause(TIME_BETWEEN_TRIES);
            if (System.nanoTime() - began > longestWait.toNanos()) {
                throw Failure.refused("another run holds " + state + " (" + holder(state) + "), and did not end in "
                        + longestWait.toMinutes() + " minutes; nothing was done");
            }
            if (isFirstPause && host.terminal()) {
                new Console(host, false)
                        .note("Another run holds " + state + " (" + holder(state) + "). Waiting for up to "
                                + longestWait.toMinutes() + " minutes.");
            }
            lock = tryToTake(state);
        }
        lock.get().recordHolder(state, host);
        return lock.get();
    }

    private static Optional<RunLock> tryToTake(Path state) {
        // This check comes first, because even writing lock-holder would change state that a newer release wrote.
        Migrations.refuseNewer(state);
        return claim(
                state,
                FOR_WRITING,
                channel -> channel.tryLock(WRITER_BYTE, 1, false) != null
                        && channel.lock(FILES_BYTE, 1, false).isValid());
    }

    /**
     * Takes a shared lock, so that the files do not change while they are read. The result is empty if a command that
     * writes holds the lock.
     */
    public static Optional<RunLock> ifFree(Path state) {
        return claim(
                state,
                Files.exists(state.resolve("lock")) ? Set.of(StandardOpenOption.READ) : FOR_WRITING,
                channel -> channel.tryLock(FILES_BYTE, 1, true) != null);
    }

    /**
     * Reads the files under a shared lock. The result is empty if a command that writes holds the lock. This method
     * writes nothing, so the folder may be read-only.
     */
    public static <T> Optional<T> whileFree(Path state, Supplier<T> look) {
        if (Files.notExists(state.resolve("lock"))) {
            return Optional.of(look.get());
        }
        return ifFree(state).map(lock -> {
            try (lock) {
                return look.get();
            }
        });
    }

    private static Optional<RunLock> claim(Path state, Set<StandardOpenOption> options, Claim claim) {
        Path file = Disk.folder(state).resolve("lock");
        try {
            FileChannel channel = FileChannel.open(file, options, Disk.OWNER_ONLY);
            boolean held = false;
            try {
                held = claim.succeeds(channel);
                return held ? Optional.of(new RunLock(channel)) : Optional.empty();
            } catch (OverlappingFileLockException e) {
                return Optional.empty();
            } finally {
                if (!held) {
                    channel.close();
                }
            }
        } catch (IOException e) {
            throw Failure.failed(
                    "cannot lock " + file + " (its folder must be writable, on a file system with working POSIX locks)",
                    e);
        }
    }

    /** Returns the host and process that last took the lock. */
    public static String holder(Path state) {
        try {
            return Files.readString(state.resolve("lock-holder")).strip();
        } catch (IOException e) {
            return "its holder has not signed yet";
        }
    }

    /**
     * The holder is written to a file of its own, because closing any descriptor of the locked file would release the
     * lock.
     */
    private void recordHolder(Path state, Host host) {
        try {
            Disk.sweep(state);
            Disk.write(
                    state.resolve("lock-holder"),
                    "host " + hostName() + ", process "
                            + ProcessHandle.current().pid() + ", since "
                            + host.clock().instant().truncatedTo(ChronoUnit.SECONDS) + "\n");
        } catch (Failure e) {
            close();
            throw e;
        }
    }

    private static String hostName() {
        try {
            Path kernel = Path.of("/proc/sys/kernel/hostname");
            return Files.exists(kernel)
                    ? Files.readString(kernel).strip()
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            return "unknown";
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw Failure.failed("cannot release the lock", e);
        }
    }
}
