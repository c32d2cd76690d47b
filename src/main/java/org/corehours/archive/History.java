package org.corehours.archive;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.Origin;
import org.corehours.mail.Mailing;
import org.corehours.mail.Receipt;
import org.corehours.mail.Receipts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.Unfinished;
import org.jspecify.annotations.Nullable;

/** One file for each half month, so that overlapping periods count nothing twice, and a {@link CoverageNote} on each file. */
public final class History {
    private final Path files;
    private final Path notes;
    private final Path receipts;
    private @Nullable List<Period> mailings;

    /**
     * A half month as it is on disk.
     *
     * @param damage says what is wrong with its files; nothing is then taken from them
     */
    public record Stored(HalfMonth half, Optional<String> damage) {}

    History(Path files, Path notes, Path receipts) {
        this.files = files;
        this.notes = notes;
        this.receipts = receipts;
    }

    public Stored read(Period days) {
        try {
            Optional<byte[]> bytes = Disk.contents(fileOf(days));
            List<HistoryRow> rows = rowsIn(days, bytes);
            if (Files.notExists(noteOf(days)) || !Files.isDirectory(notes)) {
                return new Stored(withoutNote(days, rows), Optional.empty());
            }
            CoverageNote note = noteOn(days, bytes)
                    .orElseThrow(() -> Failure.badInput(
                            fileOf(days) + (bytes.isEmpty() ? " is gone" : " is not as corehours wrote it")
                                    + ", going by " + noteOf(days)));
            return new Stored(note.with(days, rows, () -> mailedByEarlierRelease(days)), Optional.empty());
        } catch (Failure damaged) {
            // A users job must not replace a damaged record, which may have held what the sponsors were told.
            return new Stored(
                    new HalfMonth(days, Optional.empty(), new Origin(true, Optional.empty()), new TreeMap<>()),
                    Optional.of(damaged.getMessage()));
        }
    }

    private List<HistoryRow> rowsIn(Period days, Optional<byte[]> bytes) {
        return bytes.map(found -> HistoryCsv.read(fileOf(days), found)).orElse(List.of());
    }

    /** Release 1.0.0 wrote no notes. It wrote a file without rows for days about which it knew nothing. */
    private HalfMonth withoutNote(Period days, List<HistoryRow> rows) {
        if (rows.isEmpty()) {
            return HalfMonth.unknown(days);
        }
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>();
        rows.stream()
                .collect(Collectors.groupingBy(row -> row.key().cluster()))
                .forEach((cluster, own) -> clusters.put(
                        cluster,
                        new HalfMonth.Cluster(List.of(), own, Optional.empty(), new TreeMap<>(), Unfinished.NONE)));
        return new HalfMonth(
                days, Optional.empty(), new Origin(true, Optional.of(mailedByEarlierRelease(days))), clusters);
    }

    /**
     * Earlier releases did not note whether a half month was mailed, so all of theirs count as mailed. The receipts may say
     * by which mailing. If they do not, the half month's own days stand for that mailing.
     */
    private Period mailedByEarlierRelease(Period half) {
        if (mailings == null) {
            mailings = Receipts.readAll(receipts).stream()
                    .map(Receipt::mailing)
                    .filter(mailing -> mailing.type() == ReportType.SPONSORS)
                    .sorted(Comparator.comparing(Mailing::begunOn)
                            .thenComparing(mailing -> mailing.period().last()))
                    .map(Mailing::period)
                    .toList();
        }
        return mailings.stream()
                .filter(period -> period.contains(half))
                .findFirst()
                .orElse(half);
    }

    private Optional<CoverageNote> noteOn(Period days, Optional<byte[]> bytes) {
        String checksum = CoverageNote.checksumOf(bytes);
        return Disk.wholeLines(noteOf(days))
                .flatMap(line -> CoverageNote.parse(line).stream())
                .filter(note -> note.checksum().equals(checksum))
                .findFirst();
    }

    /** Two files cannot change in one move, so for a moment the note describes both the old file and the new one. */
    public void write(HalfMonth half) {
        Period days = half.days();
        Disk.sweep(files);
        Disk.sweep(notes);
        Stored old = read(days);
        Optional<byte[]> oldBytes = Disk.contents(fileOf(days));
        List<HistoryRow> rows = half.rows();
        byte[] fresh = HistoryCsv.write(rows);
        // If only the note has changed, a file of an earlier release stays as it is.
        byte[] bytes = oldBytes.filter(found ->
                        old.damage().isEmpty() && Arrays.equals(HistoryCsv.write(rowsIn(days, oldBytes)), fresh))
                .orElse(fresh);
        String note = CoverageNote.of(Optional.of(bytes), half, rows).line();
        String oldNote = old.damage().isPresent()
                ? ""
                : noteAsItIs(days, oldBytes, old.half()).line();
        if (!oldNote.isEmpty()
                && oldBytes.filter(found -> !Arrays.equals(found, bytes)).isPresent()) {
            int number = KeptFiles.keep(fileOf(days), oldBytes.orElseThrow());
            Disk.writeDurably(Path.of(noteOf(days) + "." + number), oldNote);
        }
        Disk.writeDurably(noteOf(days), note + oldNote);
        KeptFiles.replace(fileOf(days), bytes);
        Disk.writeDurably(noteOf(days), note);
    }

    private CoverageNote noteAsItIs(Period days, Optional<byte[]> bytes, HalfMonth half) {
        return Optional.of(noteOf(days))
                .filter(Files::exists)
                .flatMap(file -> noteOn(days, bytes))
                .orElseGet(() -> CoverageNote.of(bytes, half, rowsIn(days, bytes)));
    }

    private Path fileOf(Period half) {
        return files.resolve(half.first() + "_" + half.last() + ".csv");
    }

    private Path noteOf(Period half) {
        return notes.resolve(half.first() + "_" + half.last() + ".txt");
    }
}
