package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.corehours.bills.Bill;
import org.corehours.disk.Disk;
import org.corehours.usage.ClusterRules;

/** The bills that have been closed, each in a folder that is written once and never changed. */
public record ClosedBills(Path folder) {
    public Path folderOf(YearMonth month) {
        return folder.resolve(month.toString());
    }

    public boolean has(YearMonth month) {
        return Files.isDirectory(folderOf(month));
    }

    public Optional<Bill> find(YearMonth month) {
        return Optional.of(month).filter(this::has).map(any -> BillFiles.read(month, folderOf(month)));
    }

    /** Every closed bill, in the order of the months, with its clusters under today's names. */
    public List<Bill> all(ClusterRules clusters) {
        return months().flatMap(month -> find(month).stream())
                .map(bill -> bill.in(clusters))
                .toList();
    }

    /** A bill does not record when it was closed. Its files are never changed, so their time tells. */
    public Optional<Instant> lastClosing() {
        Optional<Path> totals = months().max(Comparator.naturalOrder())
                .map(month -> folderOf(month).resolve(BillFiles.TOTALS));
        try {
            return totals.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            Files.getLastModifiedTime(totals.orElseThrow()).toInstant());
        } catch (IOException unknown) {
            return Optional.empty();
        }
    }

    private Stream<YearMonth> months() {
        return Disk.list(folder).stream()
                .map(path -> path.getFileName().toString())
                .filter(name -> name.matches("\\d{4}-(0[1-9]|1[0-2])"))
                .map(YearMonth::parse);
    }

    /** The files of a closed bill, as they were written. */
    public SortedMap<String, String> filesOf(Bill bill) {
        SortedMap<String, String> files = BillFiles.of(bill, statement -> "");
        files.replaceAll((path, unread) ->
                new String(BillFiles.contents(folderOf(bill.month()).resolve(path)), UTF_8));
        return files;
    }

    /** The files are written into a hidden folder, which gets the month's name in one step. The caller holds the lock. */
    public void close(YearMonth month, Map<String, String> files) {
        Path partial = folder.resolve(".closing");
        Disk.delete(partial);
        files.forEach((path, text) -> Disk.writeDurably(partial.resolve(path), text));
        Disk.move(partial, folderOf(month));
        Disk.syncFolderOf(folderOf(month));
    }
}
