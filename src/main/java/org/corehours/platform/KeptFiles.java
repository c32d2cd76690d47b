package org.corehours.platform;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Replaces files in the archive, and keeps their old contents under numbered names. */
public final class KeptFiles {
    private KeptFiles() {}

    /** Keeps what a file held as {@code NAME.1}, then {@code .2}, and so on, and returns the number. */
    public static int keep(Path file, byte[] old) {
        for (int number = 1; ; number++) {
            Path kept = Path.of(file + "." + number);
            // A process that was killed at this point may have kept these contents already.
            if (Disk.contents(kept).map(bytes -> Arrays.equals(bytes, old)).orElse(true)) {
                Disk.writeDurably(kept, out -> out.write(old));
                return number;
            }
        }
    }

    public static void replace(Path file, byte[] fresh) {
        Optional<byte[]> old = Disk.contents(file);
        if (old.isEmpty() || !Arrays.equals(old.get(), fresh)) {
            old.ifPresent(bytes -> keep(file, bytes));
            Disk.writeDurably(file, out -> out.write(fresh));
        }
    }
}
