package org.corehours.legacy;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.ledger.EarlierHistory;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.HistoryCsv;
import org.corehours.ledger.Origin;
import org.corehours.mail.Mailing;
import org.corehours.mail.Receipt;
import org.corehours.mail.Receipts;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;
import org.jspecify.annotations.Nullable;

/**
 * What the releases before 2.0.0 stored in place of runs: the sums of each half month, with their charges and energy. Until the
 * archive is migrated, its own folder holds them. After that, a copy that never changes does.
 */
public final class EarlierArchive implements EarlierHistory {

    private static final List<String> FOLDERS = List.of("history", "coverage", "charges", "energy");

    private static final String COPY = "earlier";

    private final BasePath base;
    private @Nullable List<Period> mailings;

    public EarlierArchive(BasePath base) {
        this.base = base;
    }

    Path folder() {
        return Archive.isMigrated(base.archive()) ? base.archive().resolve(COPY) : base.archive();
    }

    /** The copy gets its name in one step. If there is nothing to copy, no folder is made. */
    @Override
    public void setAside() {
        Path folder = base.archive();
        Path target = folder.resolve(COPY);
        Path partial = target.resolveSibling(".copying");
        Disk.delete(partial);
        Stream.concat(
                        FOLDERS.stream().flatMap(name -> Disk.list(folder.resolve(name)).stream()),
                        new EarlierChargeFiles(folder).tables())
                .filter(file ->
                        file.toString().endsWith(".csv") || file.toString().endsWith(".txt"))
                .forEach(file -> Disk.copy(file, partial.resolve(folder.relativize(file))));
        if (Files.exists(partial)) {
            Disk.delete(target);
            Disk.move(partial, target);
            Disk.syncFolderOf(target);
        }
    }

    /** Release 1.0.0 wrote no receipts, and its history has no notes. */
    @Override
    public boolean lacksReceipts() {
        return !Archive.isMigrated(base.archive())
                && Files.isDirectory(folder().resolve("history"))
                && Files.notExists(folder().resolve("coverage"));
    }

    @Override
    public Optional<ZoneId> zone() {
        return Disk.list(folder().resolve("coverage")).stream()
                .filter(file -> file.toString().endsWith(".txt") && Files.isReadable(file))
                .reduce((earlier, later) -> later)
                .flatMap(file -> Disk.wholeLines(file)
                        .flatMap(line -> CoverageNote.parse(line).stream())
                        .findFirst())
                .flatMap(CoverageNote::zoneId);
    }

    @Override
    public Optional<Half> read(Period days, UnaryOperator<String> today, Warnings warnings) {
        return read(days, warnings).map(found -> found.renamed(today));
    }

    @Override
    public void expect(Path file, byte[] old, byte[] fresh) {
        if (!requireNonNull(file.getParent()).endsWith("history")) {
            return;
        }
        Path note = file.getParent()
                .resolveSibling("coverage")
                .resolve(file.getFileName().toString().replace(".csv", ".txt"));
        if (Files.exists(note)) {
            String before = CoverageNote.checksumOf(Optional.of(old));
            String after = CoverageNote.checksumOf(Optional.of(fresh));
            Disk.writeDurably(
                    note,
                    Disk.wholeLines(note)
                            .flatMap(line ->
                                    Stream.of(CoverageNote.changed(line, json -> json.replace(before, after)), line))
                            .distinct()
                            .map(line -> line + "\n")
                            .collect(Collectors.joining()));
        }
    }

    @Override
    public String changedNote(String note, UnaryOperator<String> change) {
        return Stream.of(note.split("\n", -1))
                .map(line -> CoverageNote.changed(line, change))
                .collect(Collectors.joining("\n"));
    }

    /** A damaged file is left out, with a warning. */
    private Optional<EarlierHalfMonth> read(Period days, Warnings warnings) {
        try {
            Optional<byte[]> bytes = Disk.contents(fileOf(days));
            List<HistoryRow> rows =
                    bytes.map(found -> HistoryCsv.read(fileOf(days), found)).orElse(List.of());
            if (!Files.exists(noteOf(days))) {
                return withoutNote(days, rows);
            }
            CoverageNote note = noteOn(days, bytes)
                    .orElseThrow(() -> Failure.badInput(
                            fileOf(days) + (bytes.isEmpty() ? " is gone" : " is not as corehours wrote it")
                                    + ", going by " + noteOf(days)));
            return Optional.of(note.with(days, rows, () -> firstMailing(days)));
        } catch (Failure damaged) {
            warnings.add("nothing is taken from the old history of " + days.inDigits() + ": " + damaged.getMessage()
                    + ". Restore it, or delete both files");
            return Optional.empty();
        }
    }

    /** Release 1.0.0 wrote no notes. It wrote a file without rows for days about which it knew nothing. */
    private Optional<EarlierHalfMonth> withoutNote(Period days, List<HistoryRow> rows) {
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>();
        rows.stream()
                .collect(Collectors.groupingBy(row -> row.key().cluster()))
                .forEach((cluster, own) -> clusters.put(
                        cluster,
                        EarlierHalfMonth.cluster(
                                new ClusterSums(own, Optional.empty(), new TreeMap<>(), List.of()), days, List.of())));
        return Optional.of(new EarlierHalfMonth(
                new HalfMonth(days, Optional.empty(), clusters),
                new Origin(true, Optional.of(firstMailing(days))),
                Map.of()));
    }

    /**
     * Releases 1.0.0 and 1.1.0 did not note whether a half month was mailed, so all of theirs count as mailed. The receipts may
     * say by which mailing. If they do not, the half month's own days stand for that mailing.
     */
    private Period firstMailing(Period half) {
        if (mailings == null) {
            mailings = Receipts.readAll(base.receipts()).stream()
                    .map(Receipt::mailing)
                    .filter(mailing -> mailing.type() == MailingType.SPONSORS)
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

    /** A note has two lines if a process was killed while it replaced the file. */
    private Optional<CoverageNote> noteOn(Period days, Optional<byte[]> bytes) {
        String checksum = CoverageNote.checksumOf(bytes);
        return Disk.wholeLines(noteOf(days))
                .flatMap(line -> CoverageNote.parse(line).stream())
                .filter(note -> note.checksum().equals(checksum))
                .findFirst();
    }

    private Path fileOf(Period half) {
        return folder().resolve("history").resolve(half.first() + "_" + half.last() + ".csv");
    }

    private Path noteOf(Period half) {
        return folder().resolve("coverage").resolve(half.first() + "_" + half.last() + ".txt");
    }
}
