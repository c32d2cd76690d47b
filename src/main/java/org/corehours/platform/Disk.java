package org.corehours.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes files so that they survive a crash. They are private, unless a method's name says "for all". Every error names its file. */
public final class Disk {
    public static final FileAttribute<Set<PosixFilePermission>> OWNER_ONLY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

    private static final String PARTIAL = ".partial";

    /** Matches only the names that {@link #partialBeside} gives. */
    private static final Pattern HALF_WRITTEN = Pattern.compile("\\.\\d+" + Pattern.quote(PARTIAL));

    private static final Set<PosixFilePermission> OPEN_FOLDER = PosixFilePermissions.fromString("rwxr-xr-x");
    private static final Set<PosixFilePermission> OPEN_FILE = PosixFilePermissions.fromString("rw-r--r--");

    private Disk() {}

    /** Writes the content of a file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Creates a folder that only its owner can use. A folder that already exists keeps its permissions. */
    public static Path folder(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
            return folder;
        } catch (IOException e) {
            throw Failure.failed("cannot create the folder " + folder, e);
        }
    }

    /** Creates a folder, and any missing parents, that everyone can read whatever the umask. Existing folders keep their permissions. */
    public static void folderForAll(Path folder) {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return;
        }
        folderForAll(parent);
        try {
            Files.setPosixFilePermissions(Files.createDirectory(folder), OPEN_FOLDER);
        } catch (IOException e) {
            throw Failure.failed("cannot create the folder " + folder, e);
        }
    }

    /** Replaces a file in one move. Everyone can read it from the moment at which it has its name. */
    public static void writeForAll(Path file, String text) {
        write(file, out -> out.write(text.getBytes(UTF_8)), true, true);
    }

    /** Replaces a file in one move, and waits until the disk has it. */
    public static void writeDurably(Path file, Content content) {
        write(file, content, true, false);
    }

    public static void writeDurably(Path file, String text) {
        writeDurably(file, out -> out.write(text.getBytes(UTF_8)));
    }

    /**
     * Replaces a file in one move, without waiting for the disk. Use it for output that a later command can make again.
     */
    public static void write(Path file, Content content) {
        write(file, content, false, false);
    }

    public static void write(Path file, String text) {
        write(file, out -> out.write(text.getBytes(UTF_8)));
    }

    public static void copy(Path from, Path to) {
        writeDurably(to, out -> Files.copy(from, out));
    }

    /** Adds a line to a file that exists, and waits until the disk has it. If that fails, no part of the line stays. */
    public static void appendLine(Path file, String line) {
        appendLine(file, line, () -> {});
    }

    /** Adds a line, and then runs {@code next}. If that fails, the line is cut off again, which works on a full disk. */
    public static void appendLine(Path file, String line, Runnable next) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.APPEND, StandardOpenOption.DSYNC)) {
            long length = channel.size();
            try {
                Channels.newOutputStream(channel).write((line + "\n").getBytes(UTF_8));
                next.run();
            } catch (IOException | RuntimeException e) {
                if (channel.size() > length) {
                    channel.truncate(length).force(true);
                }
                throw e;
            }
        } catch (IOException e) {
            throw Failure.failed("cannot write " + file, e);
        }
    }

    /**
     * Returns the lines that {@link #appendLine} wrote. A last line that a crash or a full disk cut short is left out.
     */
    public static Stream<String> wholeLines(Path file) {
        try {
            String text = new String(Files.readAllBytes(file), UTF_8);
            return text.substring(0, text.lastIndexOf('\n') + 1).lines();
        } catch (IOException e) {
            throw Failure.failed("cannot read " + file, e);
        }
    }

    /** Returns the file's bytes. The result is empty if the file does not exist. */
    public static Optional<byte[]> contents(Path file) {
        try {
            return Files.exists(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
        } catch (IOException e) {
            throw Failure.failed("cannot read " + file, e);
        }
    }

    /** Restricts a file to its owner. Use it for a file that a library created. */
    static void closeToOthers(Path file) {
        try {
            Files.setPosixFilePermissions(file, OWNER_ONLY.value());
        } catch (IOException e) {
            throw Failure.failed("cannot set the permissions of " + file, e);
        }
    }

    private static void write(Path file, Content content, boolean durably, boolean forAll) {
        Path partial = partialBeside(file);
        try {
            try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
                content.writeTo(out);
                out.flush();
                if (durably) {
                    channel.force(true);
                }
            }
            if (forAll) {
                Files.setPosixFilePermissions(partial, OPEN_FILE);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            if (durably) {
                syncFolderOf(file);
            }
        } catch (IOException e) {
            throw Failure.failed("cannot write " + file, e);
        } finally {
            delete(partial);
        }
    }

    /** A new name survives a power cut only once its folder is on disk too. */
    public static void syncFolderOf(Path file) {
        try (FileChannel folder =
                FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Some network file systems cannot sync a folder. They make a rename durable by themselves.
        }
    }

    /** Creates an empty private file, which the caller fills and then moves to {@code file}. */
    public static Path partialBeside(Path file) {
        try {
            return Files.createTempFile(
                    folder(requireNonNull(file.toAbsolutePath().getParent())), ".", PARTIAL);
        } catch (IOException e) {
            throw Failure.failed("cannot write " + file, e);
        }
    }

    /**
     * Removes the half-written files that a killed process left. Use it only on a folder that no other corehours can be
     * writing to.
     */
    public static void sweep(Path folder) {
        list(folder).stream()
                .filter(file ->
                        HALF_WRITTEN.matcher(file.getFileName().toString()).matches())
                .forEach(Disk::delete);
    }

    public static void move(Path from, Path to) {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.failed("cannot move " + from + " to " + to, e);
        }
    }

    /** Lists the entries of a folder, sorted by name. The list is empty if the folder does not exist. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw Failure.failed("cannot list " + folder, e);
        }
    }

    /** Deletes a file, or a folder with all that it holds. Links are not followed. */
    public static void delete(Path path) {
        if (!Files.isSymbolicLink(path)) {
            list(path).forEach(Disk::delete);
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw Failure.failed("cannot delete " + path, e);
        }
    }

    public static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("corehours-");
        } catch (IOException e) {
            throw Failure.failed("cannot create a folder in " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    /**
     * Turns a NetID or cluster name into a file name that cannot point outside its folder. Different names give
     * different file names.
     */
    public static String safeName(String name) {
        StringBuilder safe = new StringBuilder();
        for (byte b : name.getBytes(UTF_8)) {
            boolean plain =
                    b > 0 && (Character.isLetterOrDigit(b) || b == '_' || (!safe.isEmpty() && ".-@+".indexOf(b) >= 0));
            safe.append(
                    plain
                            ? String.valueOf((char) b)
                            : "%" + HexFormat.of().withUpperCase().toHexDigits(b));
        }
        return safe.length() <= 200
                ? safe.toString()
                : safe.substring(0, 160) + "~" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }
}
