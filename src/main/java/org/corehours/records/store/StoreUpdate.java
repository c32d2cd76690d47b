package org.corehours.records.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.platform.KeptFiles;

/**
 * Replaces some days of the store. The new files are first written under hidden names. The index then accepts both the old and
 * the new version of each day, and one rename commits the day. So the store is whole wherever the process is killed.
 */
public final class StoreUpdate {

    private record Written(Path partial, FileVersion version, boolean keepsOld) {}

    private final RunStore store;
    private final StoreIndex index;
    private final Path folder;
    private final SortedMap<LocalDate, Written> written = Collections.synchronizedSortedMap(new TreeMap<>());

    StoreUpdate(RunStore store, StoreIndex index, Path folder) {
        this.store = store;
        this.index = index;
        this.folder = folder;
        Disk.sweep(folder);
    }

    /**
     * Several threads may call this at once, for different days.
     *
     * @param keepsOld whether the old file stays under a numbered name, because runs are dropped from it
     */
    public void write(LocalDate day, List<RunRecord> runs, boolean keepsOld) {
        byte[] bytes = DayFile.write(runs);
        FileVersion version = FileVersion.of(bytes, runs);
        FileVersion old = store.versions().get(day);
        boolean isLost = store.lost().contains(day);
        if (old == null ? !runs.isEmpty() : isLost || old.checksum() != version.checksum()) {
            Path partial = Disk.partialBeside(store.fileOf(day));
            Disk.writeDurably(partial, out -> out.write(bytes));
            written.put(day, new Written(partial, version, keepsOld && old != null && !isLost));
        }
    }

    /** Returns the version of each day's file that the store then has. */
    public NavigableMap<LocalDate, FileVersion> commit(ZoneId zone, boolean backfilled, Coverage coverage) {
        SortedMap<LocalDate, List<FileVersion>> during = new TreeMap<>();
        SortedMap<LocalDate, List<FileVersion>> after = new TreeMap<>();
        NavigableMap<LocalDate, FileVersion> versions = new TreeMap<>(store.versions());
        written.forEach((day, file) -> versions.put(day, file.version));
        versions.forEach((day, current) -> {
            List<FileVersion> kept = keptVersionsOf(day);
            after.put(
                    day,
                    Stream.concat(Stream.of(current), kept.stream()).distinct().toList());
            Optional.ofNullable(store.versions().get(day))
                    .ifPresent(old -> during.put(
                            day,
                            Stream.concat(Stream.of(old, current), kept.stream())
                                    .distinct()
                                    .toList()));
        });
        writeIndex(index.with(during));
        written.forEach((day, file) -> {
            Path target = store.fileOf(day);
            if (file.keepsOld || store.lost().contains(day)) {
                Disk.contents(target).ifPresent(old -> KeptFiles.keep(target, old));
            }
            Disk.move(file.partial, target);
        });
        Disk.syncFolderOf(RunStore.indexFile(folder));
        writeIndex(StoreIndex.of(zone, backfilled, coverage, after));
        return versions;
    }

    private List<FileVersion> keptVersionsOf(LocalDate day) {
        Written file = written.get(day);
        Stream<FileVersion> now = file != null && file.keepsOld
                ? Stream.of(requireNonNull(store.versions().get(day)).asKept())
                : Stream.empty();
        return Stream.concat(index.files().getOrDefault(day, List.of()).stream().filter(FileVersion::kept), now)
                .toList();
    }

    private void writeIndex(StoreIndex changed) {
        Disk.writeDurably(RunStore.indexFile(folder), out -> out.write(changed.json()));
    }
}
