package org.corehours.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.sacct.ExportFile;
import org.corehours.sacct.text.LiveExport;
import org.corehours.settings.AccountingSettings;
import org.corehours.slurm.Sacct;
import org.corehours.usage.CountingRules;

/** The last few exports taken from sacct, so that repeating a dry run does not ask slurmdbd again. */
record ExportCache(Path state, AccountingSettings accounting, CountingRules rules) {
    private static final int EXPORTS_KEPT = 3;

    /** Another command, list of fields or clusters, or zone gives another export. */
    String key() {
        String call = List.of(
                        accounting.sacct(),
                        LiveExport.FIELDS,
                        accounting.clusters(),
                        accounting.sliceDays(),
                        rules.zone())
                .toString();
        return rules.period().inFileNames() + "-"
                + UUID.nameUUIDFromBytes(call.getBytes(UTF_8)).toString().substring(0, 8);
    }

    /** Keeps the slices of the last dry run if they are still good, and otherwise empties the folder. */
    void prepare(Instant now, boolean refresh, Console console) {
        takenAt(now)
                .filter(taken -> !refresh)
                .ifPresentOrElse(
                        taken ->
                                console.note("Reusing the export taken at " + taken + "; --refresh calls sacct again."),
                        () -> begin(now));
    }

    Path folder() {
        return root().resolve(key());
    }

    /**
     * When the cached export was begun, if it is still good. An export that was taken before its period ended is good only
     * on that same day.
     */
    private Optional<Instant> takenAt(Instant now) {
        try {
            Instant taken =
                    Instant.parse(Files.readString(folder().resolve("taken")).strip());
            Instant end = Instant.ofEpochSecond(rules.period().endSecond(rules.zone()));
            boolean sameDay = LocalDate.ofInstant(taken, rules.zone()).equals(LocalDate.ofInstant(now, rules.zone()));
            boolean hasSlice = Disk.list(folder()).stream()
                    .anyMatch(file -> file.toString().endsWith(".psv"));
            return Optional.of(taken).filter(time -> hasSlice && (sameDay || !time.isBefore(end)));
        } catch (IOException | DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private void begin(Instant now) {
        Disk.delete(folder());
        Disk.write(folder().resolve("taken"), now.truncatedTo(ChronoUnit.SECONDS) + "\n");
        Disk.list(root()).stream()
                .sorted(Comparator.<Path>comparingLong(each -> each.toFile().lastModified())
                        .reversed())
                .filter(each -> !each.equals(folder()))
                .skip(EXPORTS_KEPT - 1L)
                .forEach(Disk::delete);
    }

    /** Takes over a mailing's export, so that a dry run afterwards shows what was sent. */
    void adopt(List<ExportFile> slices, Instant now) {
        begin(now);
        slices.stream()
                .flatMap(slice -> Stream.of(slice.path(), Sacct.remarksFile(slice.path())))
                .filter(Files::exists)
                .forEach(file -> Disk.move(file, folder().resolve(file.getFileName())));
    }

    private Path root() {
        return state.resolve("exports");
    }
}
