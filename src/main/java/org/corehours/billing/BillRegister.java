package org.corehours.billing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.records.store.FileVersion;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lists the closed bills outside their own folder, with a checksum for each file, so that a loss shows. Each of the copies is
 * enough. The one in the state also shows that the whole archive is an old backup.
 */
public record BillRegister(Archive archive, BasePath base) {
    private static final String NAME = "closed-bills.json";

    /** A bill that was given up with {@code --force state} has no checksums. */
    private record Contents(NavigableMap<YearMonth, NavigableMap<String, Long>> bills) {}

    /** Says, for each closed bill that is lost or damaged, what is wrong. */
    public NavigableMap<YearMonth, String> problems() {
        NavigableMap<YearMonth, NavigableMap<String, Long>> known = read();
        NavigableMap<YearMonth, String> problems = new TreeMap<>();
        for (YearMonth month : everClosed(known)) {
            Optional<String> problem = known.containsKey(month) ? changeIn(month, known.get(month)) : damageIn(month);
            problem.ifPresent(text -> problems.put(month, "the bill for " + month + " was closed, and " + text));
        }
        return problems;
    }

    /** Notes the bills that are not listed yet. With {@code givesUp}, it accepts each loss. The caller holds the lock. */
    void update(boolean givesUp) {
        NavigableMap<YearMonth, NavigableMap<String, Long>> known = read();
        Set<YearMonth> unlisted = everClosed(known);
        unlisted.removeIf(month -> !givesUp
                && !known.getOrDefault(month, Collections.emptyNavigableMap()).isEmpty());
        if (givesUp) {
            Set<YearMonth> readable = ClosedBills.in(archive).books().months();
            unlisted.stream().filter(month -> !readable.contains(month)).forEach(ClosedBills.in(archive)::setAside);
        }
        unlisted.stream()
                .filter(month -> givesUp || damageIn(month).isEmpty())
                .forEach(month -> known.put(month, checksumsOf(month)));
        byte[] json = JsonMapper.shared().writeValueAsBytes(new Contents(known));
        for (Path copy : copies()) {
            if (Disk.contents(copy).filter(old -> Arrays.equals(old, json)).isEmpty()) {
                Disk.writeDurably(copy, out -> out.write(json));
            }
        }
    }

    /** Releases before 2.0.0 kept no register, so only its receipt shows that a bill of theirs is lost. */
    private SortedSet<YearMonth> everClosed(Map<YearMonth, ?> known) {
        Stream<YearMonth> mailed = Disk.list(base.receipts()).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.matches("bill_\\d{4}-(0[1-9]|1[0-2])-01_.*\\.txt"))
                .map(name -> YearMonth.parse(StringUtils.substringBetween(name, "bill_", "-01_")));
        return Stream.of(known.keySet().stream(), ClosedBills.in(archive).months(), mailed)
                .flatMap(Function.identity())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Optional<String> changeIn(YearMonth month, Map<String, Long> checksums) {
        Path folder = ClosedBills.in(archive).folderOf(month);
        return checksums.entrySet().stream()
                .filter(file -> !Disk.contents(folder.resolve(file.getKey()))
                        .map(FileVersion::checksumOf)
                        .equals(Optional.of(file.getValue())))
                .map(file -> Files.exists(folder) ? folder.resolve(file.getKey()) : folder)
                .map(path ->
                        path + (Files.exists(path) ? " has been changed" : " is gone") + "; restore it from a backup")
                .findFirst();
    }

    private Optional<String> damageIn(YearMonth month) {
        try {
            Optional<?> files = ClosedBills.in(archive).find(month).map(ClosedBills.in(archive)::filesOf);
            return files.isPresent()
                    ? Optional.empty()
                    : Optional.of(ClosedBills.in(archive).folderOf(month) + " is gone; restore it from a backup");
        } catch (Failure damaged) {
            return Optional.of(damaged.getMessage());
        }
    }

    private NavigableMap<String, Long> checksumsOf(YearMonth month) {
        NavigableMap<String, Long> checksums = new TreeMap<>();
        for (String path :
                ClosedBills.in(archive).find(month).map(BillFiles::pathsOf).orElse(List.of())) {
            Disk.contents(ClosedBills.in(archive).folderOf(month).resolve(path))
                    .ifPresent(bytes -> checksums.put(path, FileVersion.checksumOf(bytes)));
        }
        return checksums;
    }

    private List<Path> copies() {
        return List.of(archive.folder().resolve(NAME), base.state().resolve(NAME));
    }

    private NavigableMap<YearMonth, NavigableMap<String, Long>> read() {
        NavigableMap<YearMonth, NavigableMap<String, Long>> known = new TreeMap<>();
        for (Path copy : copies()) {
            try {
                Disk.contents(copy)
                        .ifPresent(json -> JsonMapper.shared()
                                .readerFor(Contents.class)
                                .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                                .<Contents>readValue(json)
                                .bills
                                .forEach(known::putIfAbsent));
            } catch (JacksonException damaged) {
                // The other copy serves, and the next bill writes both again.
            }
        }
        return known;
    }
}
