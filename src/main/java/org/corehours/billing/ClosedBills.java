package org.corehours.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.corehours.ledger.Archive;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.records.store.Forgotten;

/** The bills that have been closed, each in a folder that is written once and never changed. */
public record ClosedBills(Path folder, Forgotten forgotten) {
    public static ClosedBills in(Archive archive) {
        return new ClosedBills(archive.bills(), archive.forgotten());
    }

    public Path folderOf(YearMonth month) {
        return folder.resolve(month.toString());
    }

    public boolean has(YearMonth month) {
        return Files.isDirectory(folderOf(month));
    }

    Optional<Bill> find(YearMonth month) {
        return has(month) ? Optional.of(BillFiles.read(month, folderOf(month))) : Optional.empty();
    }

    /** The bill under the names that the store has, in which a forgotten person has their pseudonym. */
    public Optional<Bill> withPseudonyms(YearMonth month) {
        return find(month).map(bill -> Pseudonyms.of(bill, forgotten).in(bill, true));
    }

    /** The same for its mail, in which each statement must keep its fund and its number. */
    Bill asMailed(Bill bill) {
        return Pseudonyms.of(bill, forgotten).in(bill, false);
    }

    /** Every closed bill that can be read, {@link #withPseudonyms}. The {@link BillRegister} names the others. */
    public Books books() {
        return new Books(months().<Bill>mapMulti((month, bills) -> {
                    try {
                        withPseudonyms(month).ifPresent(bills);
                    } catch (Failure damaged) {
                        // A bill is closed without it only with --force state.
                    }
                })
                .toList());
    }

    /** Gives a bill that cannot be read another name, so that its month counts as not closed. */
    void setAside(YearMonth month) {
        if (has(month)) {
            Stream.iterate(1, number -> number + 1)
                    .map(number -> folder.resolve(month + ".damaged." + number))
                    .filter(Files::notExists)
                    .findFirst()
                    .ifPresent(aside -> Disk.move(folderOf(month), aside));
        }
    }

    boolean isEmpty() {
        return months().findAny().isEmpty();
    }

    /** A bill's files are never changed, so their time tells when it was closed. */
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

    public Stream<YearMonth> months() {
        return Disk.list(folder).stream()
                .map(path -> path.getFileName().toString())
                .filter(name -> name.matches("\\d{4}-(0[1-9]|1[0-2])"))
                .map(YearMonth::parse);
    }

    /** The files of a closed bill, as they were written. */
    SortedMap<String, String> filesOf(Bill bill) {
        SortedMap<String, String> files = new TreeMap<>();
        BillFiles.pathsOf(bill)
                .forEach(path -> files.put(
                        path,
                        new String(BillFiles.contents(folderOf(bill.month()).resolve(path)), UTF_8)));
        return files;
    }

    /** The files are written into a hidden folder, which gets the month's name in one step. The caller holds the lock. */
    void close(YearMonth month, Map<String, String> files) {
        Path partial = folder.resolve(".closing");
        Disk.delete(partial);
        files.forEach((path, text) -> Disk.writeDurably(partial.resolve(path), text));
        Disk.move(partial, folderOf(month));
        Disk.syncFolderOf(folderOf(month));
    }
}
