package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.disk.Disk;
import org.corehours.host.Warnings;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.HistoryUpdate;
import org.corehours.ledger.Past;
import org.corehours.usage.Period;

/** The archive folder of a base path. */
public record Archive(Path folder) {
    private static final String TABLE = "cluster_sponsor_user_";

    public History history() {
        return new History(folder.resolve("history"), folder.resolve("coverage"), receipts());
    }

    private AcceptedGaps acceptedGaps() {
        return new AcceptedGaps(folder.resolve("accepted-gaps.csv"));
    }

    /** Reads the history of these days. A damaged file is left out, with a warning. */
    public Past read(Period span, Warnings warnings) {
        Map<Period, HalfMonth> halves = new HashMap<>();
        History history = history();
        for (Period days : span.halfMonths()) {
            History.Stored stored = history.read(days);
            stored.damage()
                    .ifPresent(damage -> warnings.add("nothing is taken from the history of " + days.inDigits() + ": "
                            + damage + ". Restore it, or archive those days again: corehours report sponsors --archive "
                            + days.asOptions()));
            halves.put(days, stored.half());
        }
        return new Past(span, halves, acceptedGaps().read());
    }

    /** Stores the half months of a period, and the gaps that were accepted in it. */
    public void store(HistoryUpdate update, boolean mailed) {
        update.halfMonths(mailed).forEach(history()::write);
        acceptedGaps().add(update.acceptedGaps());
    }

    /** Whether release 1.0.0 wrote this archive. That release wrote history without notes. */
    public boolean isOfFirstRelease() {
        return Files.isDirectory(folder.resolve("history")) && Files.notExists(folder.resolve("coverage"));
    }

    public RecordedCharges charges() {
        return new RecordedCharges(folder);
    }

    public RecordedEnergy energy() {
        return new RecordedEnergy(folder.resolve("energy"));
    }

    public Path usageTable(Period period) {
        return folder.resolve(TABLE + period.inFileNames() + ".csv");
    }

    public Path receipts() {
        return folder.resolve("receipts");
    }

    /** Stores a period's usage table. */
    public void store(Period period, Path table) {
        Disk.sweep(folder);
        KeptFiles.replace(usageTable(period), Disk.contents(table).orElseThrow());
    }

    public void store(Period period, SideTable table) {
        KeptFiles.replace(
                folder.resolve(table.name() + "_" + period.inFileNames() + ".csv"),
                table.text().getBytes(UTF_8));
    }

    /** Returns the periods that have a usage table in this archive. */
    public List<Period> periods() {
        return Disk.list(folder).stream()
                .flatMap(file -> periodOf(file, TABLE).stream())
                .toList();
    }

    /** The period in the name of a CSV file that begins with this prefix. */
    static Optional<Period> periodOf(Path file, String prefix) {
        String name = file.getFileName().toString();
        return name.startsWith(prefix) && name.endsWith(".csv")
                ? Period.fromFileName(name.substring(prefix.length(), name.length() - ".csv".length()))
                : Optional.empty();
    }

    public ClosedBills bills() {
        return new ClosedBills(folder.resolve("bills"));
    }

    public WatchRecord watch() {
        return new WatchRecord(folder.resolve("watch"));
    }
}
