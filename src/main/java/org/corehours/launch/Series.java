package org.corehours.launch;

import java.nio.file.Path;
import java.util.Optional;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.RunLock;

/** Tasks that run one after another under one lock. They share sacct's listings, so that slurmdbd is asked for each day once. */
public final class Series implements AutoCloseable {
    private final Optional<RunLock> lock;
    private final Path listings;

    private Series(Optional<RunLock> lock, Path listings) {
        this.lock = lock;
        this.listings = listings;
    }

    /** Tasks that store nothing need no lock. */
    public static Series begin(BasePath base, Mode mode, Host host) {
        if (!mode.isDurable()) {
            return new Series(Optional.empty(), Disk.temporaryFolder());
        }
        RunLock lock = RunLock.take(base.state(), host);
        Path listings = base.state().resolve("work").resolve("listings");
        try {
            // What a killed series has left is out of date.
            Disk.delete(listings);
        } catch (Failure e) {
            lock.close();
            throw e;
        }
        return new Series(Optional.of(lock), listings);
    }

    public Path listings() {
        return listings;
    }

    @Override
    public void close() {
        try {
            Disk.delete(listings);
        } finally {
            lock.ifPresent(RunLock::close);
        }
    }
}
