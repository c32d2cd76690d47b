package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.corehours.ledger.HalfMonth;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/**
 * The history has one file for each half month, so that overlapping periods count nothing twice. Each file has a
 * {@link CoverageNote}.
 */
public final class History {
    private final Path files;
    private final Path notes;

    /**
     * A half month as it is on disk.
     *
     * @param damage what is wrong with its files, in which case nothing is taken from them
     */
    public record Stored(HalfMonth half, boolean bySponsorsRun, Optional<String> damage) {}

    History(Path files, Path notes) {
        this.files = files;
        this.notes = notes;
    }

    public Stored read(Period days) {
        try {
            Optional<byte[]> bytes = Disk.contents(fileOf(days));
            Map<String, List<HistoryRow>> rows =
                    bytes.map(found -> HistoryCsv.read(fileOf(days), found)).orElse(List.of()).stream()
                            .collect(Collectors.groupingBy(row -> row.key().cluster()));
            if (Files.notExists(noteOf(days)) || !Files.isDirectory(notes)) {
                return withoutNote(days, rows);
            }
            CoverageNote note = noteOn(days, bytes)
                    .orElseThrow(() -> Failure.badInput(
                            fileOf(days) + (bytes.isEmpty() ? " is gone" : " is not as corehours wrote it")
                                    + ", going by " + noteOf(days)));
            return new Stored(
                    note.with(days, rows), note.recordedBy().equals(ReportType.SPONSORS.toString()), Optional.empty());
        } catch (Failure damaged) {
            return new Stored(HalfMonth.unknown(days), true, Optional.of(damaged.getMessage()));
        }
    }

    /**
     * Release 1.0.0 wrote no notes. It also wrote a file without rows for days that its input did not cover, so such a
     * file counts as unknown.
     */
    private static Stored withoutNote(Period days, Map<String, List<HistoryRow>> rows) {
        HalfMonth half = HalfMonth.unknown(days);
        rows.forEach((cluster, own) ->
                half.clusters().put(cluster, new HalfMonth.Cluster(List.of(), own, Optional.empty())));
        return new Stored(half, !rows.isEmpty(), Optional.empty());
    }

    private Optional<CoverageNote> noteOn(Period days, Optional<byte[]> bytes) {
        String checksum = CoverageNote.checksumOf(bytes);
        return Disk.wholeLines(noteOf(days))
                .flatMap(line -> CoverageNote.parse(line).stream())
                .filter(note -> note.checksum().equals(checksum))
                .findFirst();
    }

    /**
     * The history file and its note cannot be replaced in one atomic move. While the file is replaced, the note
     * therefore describes both the old file and the new one.
     */
    public void write(HalfMonth half, ReportType recordedBy) {
        Period days = half.days();
        Disk.sweep(files);
        Disk.sweep(notes);
        Stored old = read(days);
        Optional<byte[]> oldBytes = Disk.contents(fileOf(days));
        byte[] bytes = HistoryCsv.write(half.rows());
        String note = CoverageNote.of(Optional.of(bytes), half, recordedBy).line();
        String oldNote = old.damage().isPresent()
                ? ""
                : CoverageNote.of(oldBytes, old.half(), old.bySponsorsRun() ? ReportType.SPONSORS : ReportType.USERS)
                        .line();
        if (!oldNote.isEmpty()
                && oldBytes.filter(found -> !Arrays.equals(found, bytes)).isPresent()) {
            int number = KeptFiles.keep(fileOf(days), oldBytes.orElseThrow());
            Disk.writeDurably(Path.of(noteOf(days) + "." + number), out -> out.write(oldNote.getBytes(UTF_8)));
        }
        Disk.writeDurably(noteOf(days), out -> out.write((note + oldNote).getBytes(UTF_8)));
        KeptFiles.replace(fileOf(days), bytes);
        Disk.writeDurably(noteOf(days), out -> out.write(note.getBytes(UTF_8)));
    }

    private Path fileOf(Period half) {
        return files.resolve(half.first() + "_" + half.last() + ".csv");
    }

    private Path noteOf(Period half) {
        return notes.resolve(half.first() + "_" + half.last() + ".txt");
    }
}
