package org.corehours.legacy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.billing.ChargesCsv;
import org.corehours.ledger.Archive;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.StoredCsv;
import org.corehours.platform.Warnings;
import org.corehours.usage.Period;

/** Each month's charge lines as an earlier release last worked them out. They serve the hours of its {@link EarlierArchive}. */
final class EarlierChargeFiles {
    private static final String TABLE = "charges_";

    private final Path archive;

    EarlierChargeFiles(Path archive) {
        this.archive = archive;
    }

    /** The tables of charges that were archived beside the usage tables. */
    Stream<Path> tables() {
        return Disk.list(archive).stream()
                .filter(file -> Archive.periodOf(file, TABLE).isPresent());
    }

    /**
     * Each version of a month's lines that the archive has, best first. Release 1.1.0 kept no file for the month, so its
     * lines come from the tables of the periods that hold it. The lines have no sponsors.
     */
    List<List<Charge>> of(YearMonth month, Warnings warnings) {
        Period days = Period.monthFrom(month.atDay(1));
        Stream<Path> tables = tables().flatMap(file -> Archive.periodOf(file, TABLE).stream())
                .filter(period -> period.contains(days))
                .sorted(Comparator.comparing(Period::last).reversed())
                .map(period -> archive.resolve(TABLE + period.inFileNames() + ".csv"));
        return Stream.concat(Stream.of(fileOf(month)).filter(Files::exists), tables)
                .map(file -> read(file, month, warnings))
                .toList();
    }

    private static List<Charge> read(Path file, YearMonth month, Warnings warnings) {
        try {
            return StoredCsv.rows(file, Disk.contents(file).orElseThrow()).stream()
                    .filter(row -> row.required("month").equals(month.toString()))
                    .map(row -> ChargesCsv.parse(row, "month"))
                    .toList();
        } catch (Failure damaged) {
            warnings.add("no charges are taken from a damaged file: " + damaged.getMessage());
            return List.of();
        }
    }

    private Path fileOf(YearMonth month) {
        return archive.resolve("charges").resolve(month + ".csv");
    }
}
