package org.corehours.records.store;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;

/**
 * The stored runs as they were when a command opened the store. There is one file for the runs that started on each day, in
 * UTC, and an index that shows whether a file is missing or damaged.
 */
public final class RunStore {

    private static final String SUFFIX = ".csv.gz";
    private static final Pattern NAME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d" + Pattern.quote(SUFFIX));

    private final Path folder;
    private final StoreIndex index;

    /** The version of each file that is on disk. For a lost file, it is the version that should be there. */
    private final NavigableMap<LocalDate, FileVersion> versions = new TreeMap<>();

    private final NavigableSet<LocalDate> lost = new TreeSet<>();
    private boolean lacksIndex;
    private Forgotten forgotten = Forgotten.NOBODY;

    private RunStore(Path folder, StoreIndex index) {
        this.folder = folder;
        this.index = index;
    }

    /** A store that has no runs, for reading an input by itself. */
    public static RunStore none() {
        return new RunStore(Path.of(""), StoreIndex.EMPTY);
    }

    /**
     * Checks every file that has runs from the day {@code since} on.
     *
     * @param wasUsed whether a command has stored runs here, so that the index must exist
     */
    public static RunStore open(Path folder, boolean wasUsed, LocalDate since, Forgotten forgotten) {
        RunStore store = verified(folder, wasUsed, since);
        // A dry run takes no lock, so another command may have replaced a file after the index was read.
        RunStore checked = store.lost.isEmpty() ? store : verified(folder, wasUsed, since);
        checked.forgotten = forgotten;
        return checked;
    }

    /** The people whose runs go into this store under a pseudonym. */
    public Forgotten forgotten() {
        return forgotten;
    }

    /** Lets the index accept a file whose runs are about to get other names. The next import drops the old checksum. */
    public static void expect(Path folder, byte[] old, byte[] fresh) {
        long before = FileVersion.checksumOf(old);
        long after = FileVersion.checksumOf(fresh);
        indexIn(folder).ifPresent(index -> {
            SortedMap<LocalDate, List<FileVersion>> files = new TreeMap<>(index.files());
            files.replaceAll((day, known) -> known.stream()
                    .flatMap(version -> version.checksum() == before
                            ? Stream.of(version.withChecksum(after), version)
                            : Stream.of(version))
                    .distinct()
                    .toList());
            Disk.writeDurably(
                    indexFile(folder), out -> out.write(index.with(files).json()));
        });
    }

    private static RunStore verified(Path folder, boolean wasUsed, LocalDate since) {
        Optional<StoreIndex> found = indexIn(folder);
        RunStore store = new RunStore(folder, found.orElse(StoreIndex.EMPTY));
        store.lacksIndex = found.isEmpty() && (wasUsed || Files.exists(indexFile(folder)));
        Set<LocalDate> days = new TreeSet<>(store.index.files().keySet());
        Disk.list(folder).stream().flatMap(file -> dayOf(file).stream()).forEach(days::add);
        days.forEach(day -> store.verify(day, since));
        return store;
    }

    private void verify(LocalDate day, LocalDate since) {
        List<FileVersion> known = index.files().getOrDefault(day, List.of());
        if (known.size() == 1 && known.get(0).until() < RunTimes.startOf(since.minusDays(1))) {
            versions.put(day, known.get(0));
            return;
        }
        Optional<FileVersion> found = Disk.contents(fileOf(day)).flatMap(bytes -> versionOf(bytes, known));
        if (found.isEmpty()) {
            lost.add(day);
        }
        long dayAfter = RunTimes.startOf(day.plusDays(1));
        versions.put(
                day,
                found.or(() -> known.stream().findFirst())
                        .orElse(new FileVersion(0, 1, 0, false, dayAfter, new TreeSet<>(), false)));
    }

    /** A file that the index lacks is from a command that was killed before it wrote the index. */
    private static Optional<FileVersion> versionOf(byte[] bytes, List<FileVersion> known) {
        long checksum = FileVersion.checksumOf(bytes);
        return known.isEmpty()
                ? DayFile.read(bytes).map(runs -> FileVersion.of(bytes, runs))
                : known.stream()
                        .filter(version -> version.checksum() == checksum)
                        .findFirst();
    }

    private static String describe(Path file) {
        return file + (Files.exists(file) ? " is not as corehours wrote it" : " is gone");
    }

    /** The zone of the last command that stored runs. */
    public static Optional<ZoneId> zoneIn(Path folder) {
        return indexIn(folder).flatMap(StoreIndex::zone);
    }

    private static Optional<StoreIndex> indexIn(Path folder) {
        return Disk.contents(indexFile(folder)).flatMap(StoreIndex::parse);
    }

    /** The days that have been read, as they are in this zone. */
    public Coverage coverage(ZoneId zone) {
        return index.coverage().moved(index.zone().orElse(zone), zone);
    }

    /** Whether sacct has been asked for the year before the site's first period. */
    public boolean isBackfilled() {
        return index.backfilled();
    }

    /** The file of each day, including those that are {@link #lost}. */
    public NavigableMap<LocalDate, FileVersion> versions() {
        return Collections.unmodifiableNavigableMap(versions);
    }

    /** The days whose file is gone or damaged. */
    public SortedSet<LocalDate> lost() {
        return Collections.unmodifiableSortedSet(lost);
    }

    /** Says so if the index is gone or damaged. */
    public Optional<String> damageToIndex() {
        return lacksIndex
                ? Optional.of(describe(indexFile(folder))
                        + ", so the stored days count as missing until they are read again. Restore " + folder
                        + " from a backup")
                : Optional.empty();
    }

    public String describeLoss(LocalDate day) {
        return describe(fileOf(day));
    }

    /** Returns no runs for a day whose file is lost. Several threads may call this at once. */
    public List<RunRecord> read(LocalDate day) {
        if (!versions.containsKey(day) || lost.contains(day)) {
            return List.of();
        }
        return Disk.contents(fileOf(day))
                .flatMap(DayFile::read)
                .orElseThrow(() -> Failure.failed(
                        describe(fileOf(day)) + ", which happened while this command was reading the store"));
    }

    /** Begins to change the store. The caller holds the lock. */
    public StoreUpdate update() {
        return new StoreUpdate(this, index, folder);
    }

    Path fileOf(LocalDate day) {
        return folder.resolve(day + SUFFIX);
    }

    static Path indexFile(Path folder) {
        return folder.resolve("index.json");
    }

    private static Optional<LocalDate> dayOf(Path file) {
        String name = file.getFileName().toString();
        try {
            return NAME.matcher(name).matches()
                    ? Optional.of(LocalDate.parse(StringUtils.substringBefore(name, '.')))
                    : Optional.empty();
        } catch (DateTimeException notOurs) {
            return Optional.empty();
        }
    }
}
