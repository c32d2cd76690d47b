package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.sheet.SafeCsv;
import org.corehours.sheet.Sheet;
import org.corehours.usage.Counting;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.Roster;
import org.corehours.usage.Sponsor;
import org.corehours.usage.Tally;
import org.corehours.usage.UsageKey;

/** One file for each half month. Periods overlap, but each replaces whole files, so no month is counted twice. */
public final class History {
    private static final List<String> COLUMNS = List.of(
            "cluster",
            "partition",
            "netid",
            "account",
            "sponsor",
            "sponsor-kind",
            "jobs",
            "cpu-seconds",
            "gpu-seconds");

    private final Path folder;

    History(Path folder) {
        this.folder = folder;
    }

    /** Records the half months that lie wholly in the period. Whole jobs do not add up, and leave no history. */
    public void record(Tally tally, Roster roster) {
        Period period = tally.rules().period();
        if (tally.rules().counting() == Counting.WHOLE_JOBS) {
            return;
        }
        Disk.sweep(folder);
        for (Period half : period.halfMonths()) {
            List<HistoryRow> rows = tally.history(half, roster);
            // An export that lacks these days must not wipe out what an earlier one knew.
            if (period.contains(half) && (!rows.isEmpty() || Files.notExists(fileOf(half)))) {
                String lines = rows.stream()
                        .sorted(Comparator.comparing(HistoryRow::key, UsageKey.ORDER))
                        .map(History::line)
                        .collect(Collectors.joining());
                Disk.writeDurably(fileOf(half), out -> out.write((SafeCsv.line(COLUMNS) + lines).getBytes(UTF_8)));
            }
        }
    }

    private static String line(HistoryRow row) {
        UsageKey key = row.key();
        return SafeCsv.line(List.of(
                key.cluster(),
                key.partition(),
                key.netid(),
                key.account(),
                row.sponsor().map(Sponsor::id).orElse(""),
                row.sponsor()
                        .map(sponsor -> sponsor.isAccount() ? "account" : "person")
                        .orElse(""),
                row.jobs(),
                row.cpuSeconds(),
                row.gpuSeconds()));
    }

    /** Empty where the half month is not on record. A damaged file costs a bar of the trend, not the mailing. */
    public Optional<List<HistoryRow>> read(Period half, Console console) {
        try {
            return Optional.of(fileOf(half))
                    .filter(Files::exists)
                    .map(file -> Sheet.read(file, COLUMNS).rows().stream()
                            .map(History::row)
                            .toList());
        } catch (Failure damaged) {
            console.warn("left out of the trends: " + damaged.getMessage());
            return Optional.empty();
        }
    }

    private static HistoryRow row(Sheet.Row row) {
        UnaryOperator<String> text = heading -> SafeCsv.unguard(row.get(heading).orElse(""));
        ToLongFunction<String> number = heading -> row.number(heading)
                .orElseThrow(() -> row.error("the " + heading + " is empty"))
                .longValue();
        return new HistoryRow(
                new UsageKey(
                        text.apply("cluster"), text.apply("partition"), text.apply("netid"), text.apply("account")),
                row.get("sponsor")
                        .map(id -> new Sponsor(
                                SafeCsv.unguard(id), text.apply("sponsor-kind").equals("account"))),
                number.applyAsLong("jobs"),
                number.applyAsLong("cpu-seconds"),
                number.applyAsLong("gpu-seconds"));
    }

    private Path fileOf(Period half) {
        return folder.resolve(half.first() + "_" + half.last() + ".csv");
    }
}
