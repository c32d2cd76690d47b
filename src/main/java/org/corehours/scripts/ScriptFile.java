package org.corehours.scripts;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;

/** Writes scripts as executable files. */
public final class ScriptFile {
    private ScriptFile() {}

    /**
     * Writes a script like the monthly job's other files. The file appears whole or not at all, and other users cannot
     * read it.
     */
    public static void write(Path file, String script) {
        Disk.write(file, script);
        makeExecutable(file);
    }

    /**
     * Writes the file for {@code --output} as a shell's {@code >} would. The umask applies, and a link or a device is
     * written to and not replaced.
     */
    public static void writeOutput(Path file, String script) {
        if (Files.isDirectory(file)) {
            throw Failure.badInput("--output " + file + " is a folder");
        }
        try {
            Files.writeString(file, script);
        } catch (NoSuchFileException e) {
            throw Failure.badInput("--output " + file, e);
        } catch (IOException e) {
            throw Failure.failed("cannot write " + file, e);
        }
        if (Files.isRegularFile(file)) {
            makeExecutable(file);
        }
    }

    /** Gives the permission to execute the file to everyone who may read it. */
    private static void makeExecutable(Path file) {
        try {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
            permissions.add(OWNER_EXECUTE);
            if (permissions.contains(GROUP_READ)) {
                permissions.add(GROUP_EXECUTE);
            }
            if (permissions.contains(OTHERS_READ)) {
                permissions.add(OTHERS_EXECUTE);
            }
            Files.setPosixFilePermissions(file, permissions);
        } catch (IOException e) {
            throw Failure.failed("cannot make " + file + " executable", e);
        }
    }
}
