package org.corehours.ledger.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.records.Export;
import org.corehours.records.ExportFile;
import org.corehours.records.text.ExportFormat;

/** The files of {@code --input}. */
public final class InputFiles {
    private InputFiles() {}

    /** Spools pipes: they can be read only once, and a restart must know whether they still hold the same. */
    public static Optional<Export> take(
            List<String> names, ExportFormat format, Path spool, InputStream standardInput) {
        Disk.delete(spool);
        List<ExportFile> files = new ArrayList<>();
        for (String name : names) {
            Path copy = spool.resolve("input-" + files.size());
            files.add(name.equals("-") ? spool(standardInput, copy, "standard input") : file(name, copy));
        }
        return files.isEmpty() ? Optional.empty() : Optional.of(new Export(files, format));
    }

    private static ExportFile file(String name, Path copy) {
        Path path = Path.of(name);
        if (Files.isDirectory(path)) {
            throw Failure.badInput("--input " + name + " is a folder");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return Files.isRegularFile(path) ? new ExportFile(path, name) : spool(in, copy, name);
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + name, e);
        }
    }

    private static ExportFile spool(InputStream in, Path copy, String name) {
        Disk.write(copy, in::transferTo);
        return new ExportFile(copy, name);
    }
}
