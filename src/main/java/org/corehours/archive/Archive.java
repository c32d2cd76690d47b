package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.corehours.disk.Disk;
import org.corehours.host.Warnings;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.HistoryUpdate;
import org.corehours.ledger.Past;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** The archive folder of a base path. */
public record Archive(Path folder) {
    private static final String TABLE = "cluster_sponsor_user_";

    public History history() {
        return new History(folder.resolve("history"), folder.resolve("coverage"));
    }

    private AcceptedGaps acceptedGaps() {
        return new AcceptedGaps(folder.resolve("accepted-gaps.csv"));
    }

    /** Reads the history of these days. A damaged file is left out, with a warning. */
    public Past read(Period span, Warnings warnings) {
        Map<Period, HalfMonth> halves = new HashMap<>();
        Set<Period> bySponsors = new HashSet<>();
        for (Period days : span.halfMonths()) {
            History.Stored stored = history().read(days);
            stored.damage()
                    .ifPresent(damage -> warnings.add("nothing is taken from the history of " + days.inDigits() + ": "
                            + damage + ". Restore it, or archive those days again: corehours report sponsors --archive "
                            + days.asOptions()));
            halves.put(days, stored.half());
            if (stored.bySponsorsRun()) {
                bySponsors.add(days);
            }
        }
        return new Past(span, halves, bySponsors, acceptedGaps().read());
    }

    /** Stores the half months of a period, and the gaps that were accepted in it. */
    public void store(HistoryUpdate update, ReportType recordedBy) {
        update.halfMonths().forEach(half -> history().write(half, recordedBy));
        acceptedGaps().add(update.acceptedGaps());
    }

    /** Whether release 1.0.0 wrote this archive. That release wrote history without notes. */
    public boolean isOfFirstRelease() {
        return Files.isDirectory(folder.resolve("history")) && Files.notExists(folder.resolve("coverage"));
    }

    public Path receipts() {
        return folder.resolve("receipts");
    }

    /** Stores a period's usage table. */
    public Path store(Period period, Path table) {
        Path file = folder.resolve(TABLE + period.inFileNames() + ".csv");
        Disk.sweep(folder);
        KeptFiles.replace(file, Disk.contents(table).orElseThrow());
        return file;
    }

    public void store(Period period, SideTable table) {
        KeptFiles.replace(
                folder.resolve(table.name() + "_" + period.inFileNames() + ".csv"),
                table.text().getBytes(UTF_8));
    }

    /** Returns the periods that have a usage table in this archive. */
    public List<Period> periods() {
        return Disk.list(folder).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.startsWith(TABLE) && name.endsWith(".csv"))
                .flatMap(name ->
                        Period.fromFileName(name.substring(TABLE.length(), name.length() - ".csv".length())).stream())
                .toList();
    }
}
