package org.corehours.ledger.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.corehours.platform.Disk;
import org.corehours.records.store.Bytes;
import org.corehours.records.store.FileVersion;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.Period;

/**
 * The sums of half months, so that a year of runs need not be read for each command. Deleting the cache changes no figure. A
 * file serves only if it was made by this release, with these settings, from the very files that the store has.
 */
record SumsCache(Path folder, CountingRules rules, String release) {

    Optional<SortedMap<String, ClusterSums>> read(Period half, NavigableMap<LocalDate, FileVersion> files) {
        try (InputStream packed = new GZIPInputStream(Files.newInputStream(fileOf(half)), 1 << 16)) {
            Bytes.Source in = new Bytes.Source(packed.readAllBytes());
            return in.text().equals(keyOf(half, files)) ? Optional.of(SumsCells.read(in)) : Optional.empty();
        } catch (IOException absentOrDamaged) {
            return Optional.empty();
        }
    }

    void write(Period half, NavigableMap<LocalDate, FileVersion> files, SortedMap<String, ClusterSums> sums) {
        Bytes.Sink bytes = new Bytes.Sink();
        bytes.text(keyOf(half, files));
        SumsCells.write(sums, bytes);
        Disk.sweep(folder);
        Disk.write(fileOf(half), out -> {
            GZIPOutputStream packed = new GZIPOutputStream(out, 1 << 16);
            bytes.writeTo(packed);
            packed.finish();
        });
    }

    private String keyOf(Period half, NavigableMap<LocalDate, FileVersion> files) {
        Days days = Days.of(half, rules.zone());
        List<Long> checksums = files.entrySet().stream()
                .filter(file -> days.touches(
                        RunTimes.startOf(file.getKey()), file.getValue().until()))
                .map(file -> file.getValue().checksum())
                .toList();
        return List.of(release, rules.zone(), rules.clusters(), checksums).toString();
    }

    private Path fileOf(Period half) {
        return folder.resolve(half.first() + ".gz");
    }
}
