package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.usage.Period;

/** Each month's charge lines as they were last worked out. They serve the months whose jobs Slurm has purged. */
public final class RecordedCharges {
    private static final String TABLE = "charges_";

    private final Path archive;

    RecordedCharges(Path archive) {
        this.archive = archive;
    }

    /** Records the lines of one whole calendar month. */
    public void store(YearMonth month, SideTable lines) {
        Disk.sweep(archive.resolve("charges"));
        KeptFiles.replace(fileOf(month), lines.text().getBytes(UTF_8));
    }

    /**
     * Each version of a month's lines that the archive has, best first. Release 1.1.0 kept no file for the month, so its
     * lines come from the tables of the periods that hold it. The lines have no sponsors.
     */
    public List<List<Charge>> of(YearMonth month, Warnings warnings) {
        Period days = Period.monthFrom(month.atDay(1));
        Stream<Path> tables = Disk.list(archive).stream()
                .flatMap(file -> Archive.periodOf(file, TABLE).stream())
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
