package org.corehours.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.corehours.people.Traces;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.KeptFiles;
import org.corehours.platform.Shell;
import org.corehours.platform.Warnings;
import org.corehours.records.store.Forgotten;
import org.corehours.records.store.RunStore;
import org.corehours.settings.Settings;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;
import org.corehours.usage.Period;

/** The archive folder of a base path. */
public record Archive(Path folder, EarlierHistory earlier) {
    private static final String TABLE = "cluster_sponsor_user_";
    private static final String RUNS = "runs";

    private static final int FORMAT = 4;

    /** The number of the format is in this file from format 4 on. Its history and charges are then only outputs. */
    private static Path formatFile(Path folder) {
        return folder.resolve("format");
    }

    public static boolean isMigrated(Path folder) {
        return Files.exists(formatFile(folder));
    }

    /** Opens the store, and checks its files from the day {@code since} on. */
    public RunStore runs(LocalDate since) {
        return RunStore.open(folder.resolve(RUNS), isMigrated(folder), since, forgotten());
    }

    public Path forgottenFile() {
        return folder.resolve("forgotten.json");
    }

    public Forgotten forgotten() {
        return Forgotten.read(forgottenFile());
    }

    /** This file has the {@link Traces} of the person whom {@code corehours forget} is erasing, until it has finished. */
    public Path forgettingFile() {
        return folder.resolve("forgetting.json");
    }

    /** While only some files have the pseudonym, one person would count as two. */
    public void requireNoneHalfForgotten() {
        Traces.read(forgettingFile()).ifPresent(traces -> {
            throw Failure.refused(
                    "corehours forget has not finished, so nothing was done. To finish it: corehours forget "
                            + Shell.quote(traces.netid()) + " --yes");
        });
    }

    /** Replaces a stored file with one that differs only in its names. Whatever holds its checksum learns the new one first. */
    public void rewrite(Path file, byte[] old, byte[] fresh) {
        if (file.startsWith(folder.resolve(RUNS))) {
            RunStore.expect(folder.resolve(RUNS), old, fresh);
        }
        earlier.expect(file, old, fresh);
        Disk.writeDurably(file, out -> out.write(fresh));
    }

    /** Whether this user may read the archive. Usually only the account that runs the mailings may. */
    public boolean isClosedToThisUser() {
        return Stream.of(folder, folder.resolve(RUNS)).anyMatch(each -> Files.exists(each) && !Files.isReadable(each));
    }

    /** The zone in which the site's days begin: the one in its settings, or else the one in which the stored days began. */
    public Optional<ZoneId> zone(Settings settings) {
        return settings.site().timezone().or(this::storedZone);
    }

    public Optional<ZoneId> storedZone() {
        return isClosedToThisUser()
                ? Optional.empty()
                : RunStore.zoneIn(folder.resolve(RUNS)).or(() -> earlier().zone());
    }

    public SponsorFiles sponsors() {
        return new SponsorFiles(folder.resolve("sponsors"));
    }

    /** The sponsors that are on record for one month. */
    public RecordedSponsors sponsorsIn(YearMonth month, ClusterRules rules, Warnings warnings) {
        return past(Period.monthFrom(month.atDay(1)), rules, Set.of(), warnings).sponsors();
    }

    public AcceptedGaps acceptedGaps() {
        return new AcceptedGaps(folder.resolve("accepted-gaps.csv"));
    }

    /** Reads what is on record about the half months of a span. {@code withRuns} are the clusters that have runs on record. */
    public ArchivedPast past(Period span, ClusterRules rules, Set<String> withRuns, Warnings warnings) {
        UnaryOperator<String> today = recorded -> {
            // Release 1.0.0 kept the capitals that a spreadsheet gave a cluster. Its runs now have it in lower case.
            String asRead = rules.name(rules.asInSlurm(recorded));
            return withRuns.contains(asRead) && !withRuns.contains(recorded) ? asRead : rules.name(recorded);
        };
        Map<Period, EarlierHistory.Half> old = new HashMap<>();
        Map<Period, HalfSponsors> sponsors = new HashMap<>();
        for (Period half : span.halfMonths()) {
            earlier.read(half, today, warnings).ifPresent(found -> old.put(half, found));
            sponsors()
                    .read(half, today, warnings)
                    .or(() -> Optional.ofNullable(old.get(half)).map(EarlierHistory.Half::sponsors))
                    .ifPresent(found ->
                            sponsors.put(half, isBilled(YearMonth.from(half.first())) ? found.billed() : found));
        }
        return new ArchivedPast(
                fromStore -> Optional.ofNullable(old.get(fromStore.days()))
                        .map(found -> found.complete(fromStore))
                        .orElse(fromStore),
                new RecordedSponsors(sponsors, forgotten()),
                acceptedGaps().read().stream()
                        .map(gap -> new Gap(gap.cluster().map(today), gap.days()))
                        .toList());
    }

    /**
     * Sets the history of earlier releases aside, before any output replaces it. The old files stay in place. The caller holds the
     * lock, and has committed the store.
     */
    public void migrate() {
        if (!isMigrated(folder)) {
            earlier.setAside();
            Disk.sweep(folder);
            Disk.writeDurably(formatFile(folder), FORMAT + "\n");
        }
    }

    /** Writes the sums of the period's half months for other programs to read, and those of earlier ones that have no file. */
    public void publishHistory(Ledger ledger) {
        Path history = folder.resolve("history");
        Disk.sweep(history);
        for (HalfMonth half : ledger.finishedHalves()) {
            Path file = history.resolve(half.days().first() + "_" + half.days().last() + ".csv");
            if (ledger.rules().counting() == Counting.PERIOD
                    && (ledger.period().contains(half.days()) || Files.notExists(file))) {
                KeptFiles.replace(file, HistoryCsv.write(half.rows()));
            }
        }
    }

    /** Writes a whole month's charges for other programs to read. */
    public void publish(YearMonth month, SideTable lines) {
        Disk.sweep(folder.resolve("charges"));
        KeptFiles.replace(
                folder.resolve("charges").resolve(month + ".csv"), lines.text().getBytes(UTF_8));
    }

    public Path usageTable(Period period) {
        return folder.resolve(TABLE + period.inFileNames() + ".csv");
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
    public static Optional<Period> periodOf(Path file, String prefix) {
        String name = file.getFileName().toString();
        return name.startsWith(prefix) && name.endsWith(".csv")
                ? Period.fromFileName(name.substring(prefix.length(), name.length() - ".csv".length()))
                : Optional.empty();
    }

    /** Each closed bill has a folder in this one. */
    public Path bills() {
        return folder.resolve("bills");
    }

    private boolean isBilled(YearMonth month) {
        return Files.isDirectory(bills().resolve(month.toString()));
    }
}
