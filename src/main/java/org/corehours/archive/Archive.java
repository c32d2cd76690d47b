package org.corehours.archive;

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
import org.corehours.bills.Terms;
import org.corehours.disk.Disk;
import org.corehours.disk.KeptFiles;
import org.corehours.host.Warnings;
import org.corehours.ledger.Gap;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.HalfSponsors;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.Member;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.store.RunStore;
import org.corehours.usage.Affiliation;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;
import org.corehours.usage.Period;

/** The archive folder of a base path. */
public record Archive(Path folder) {
    private static final String TABLE = "cluster_sponsor_user_";
    private static final String RUNS = "runs";
    private static final String EARLIER = "earlier";
    private static final int FORMAT = 4;

    /** The number of the format is in this file from format 4 on. Its history and charges are then only outputs. */
    private Path formatFile() {
        return folder.resolve("format");
    }

    private boolean isMigrated() {
        return Files.exists(formatFile());
    }

    public EarlierHistory earlier() {
        return new EarlierHistory(isMigrated() ? folder.resolve(EARLIER) : folder, receipts());
    }

    /** Opens the store, and checks its files from the day {@code since} on. */
    public RunStore runs(LocalDate since) {
        return RunStore.open(folder.resolve(RUNS), isMigrated(), since);
    }

    /** Whether this user may read the archive. Usually only the account that runs the mailings may. */
    public boolean isClosedToThisUser() {
        return Stream.of(folder, folder.resolve(RUNS)).anyMatch(each -> Files.exists(each) && !Files.isReadable(each));
    }

    /** The time zone in which the stored days began. */
    public Optional<ZoneId> zone() {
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

    /** Records the people of a month's terms whom its sponsors lack, so that the reports name the same sponsors as the bills. */
    public void recordSponsorsOf(Terms terms, ClusterRules rules, Warnings warnings) {
        Map<Period, HalfSponsors> recorded =
                sponsorsIn(terms.month(), rules, warnings).halves();
        List<Period> halves = Period.monthFrom(terms.month().atDay(1)).halfMonths();
        for (Period half : halves) {
            HalfSponsors before = recorded.getOrDefault(half, HalfSponsors.NONE);
            Map<Member, Affiliation> members = new HashMap<>(before.members());
            terms.people().forEach((place, own) -> {
                if (halves.get(place.half()).equals(half)) {
                    members.putIfAbsent(Member.of(place.keyIn(rules)), own);
                }
            });
            if (members.size() > before.members().size()) {
                sponsors().write(half, new HalfSponsors(before.origin(), members));
            }
        }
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
        EarlierHistory earlier = earlier();
        Map<Period, EarlierHalfMonth> old = new HashMap<>();
        Map<Period, HalfSponsors> sponsors = new HashMap<>();
        for (Period half : span.halfMonths()) {
            earlier.read(half, warnings).ifPresent(found -> old.put(half, found.renamed(today)));
            sponsors()
                    .read(half, today, warnings)
                    .or(() -> Optional.ofNullable(old.get(half)).map(EarlierHalfMonth::sponsors))
                    .ifPresent(found ->
                            sponsors.put(half, bills().has(YearMonth.from(half.first())) ? found.billed() : found));
        }
        return new ArchivedPast(
                fromStore -> Optional.ofNullable(old.get(fromStore.days()))
                        .map(found -> found.complete(fromStore))
                        .orElse(fromStore),
                new RecordedSponsors(sponsors),
                acceptedGaps().read().stream()
                        .map(gap -> new Gap(gap.cluster().map(today), gap.days()))
                        .toList());
    }

    /**
     * Sets the history of earlier releases aside, before any output replaces it. The old files stay in place. The caller holds the
     * lock, and has committed the store.
     */
    public void migrate() {
        if (!isMigrated()) {
            earlier().copyTo(folder.resolve(EARLIER));
            Disk.sweep(folder);
            Disk.writeDurably(formatFile(), FORMAT + "\n");
        }
    }

    /** Whether release 1.0.0 was the last to write this archive. */
    public boolean isOfFirstRelease() {
        return !isMigrated() && earlier().isOfFirstRelease();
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
