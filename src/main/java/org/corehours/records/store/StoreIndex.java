package org.corehours.records.store;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Period;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the store's files cannot say about themselves. It is the file {@code index.json}.
 *
 * @param timezone the zone in which the last command that stored runs began its days
 * @param backfilled whether sacct has been asked for the year before the site's first period
 * @param recorded for each cluster, the days that have been read
 * @param missing for each cluster, the days that were asked for and seemed to lack runs
 * @param whole the days on which no cluster was missing when they were last judged
 * @param files the versions in which each day's file is known to be whole. There are several while a file is being replaced,
 *     and if an old one was kept.
 */
record StoreIndex(
        String timezone,
        boolean backfilled,
        SortedMap<String, List<String>> recorded,
        SortedMap<String, List<String>> missing,
        List<String> whole,
        SortedMap<LocalDate, List<FileVersion>> files) {

    static final StoreIndex EMPTY =
            new StoreIndex("", false, new TreeMap<>(), new TreeMap<>(), List.of(), new TreeMap<>());

    /** Returns nothing if the text is not a whole index. */
    static Optional<StoreIndex> parse(byte[] json) {
        try {
            StoreIndex index = JsonMapper.shared()
                    .readerFor(StoreIndex.class)
                    .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(json);
            boolean isWhole = index.files.values().stream().noneMatch(List::isEmpty)
                    && index.coverage() != null
                    && index.zone() != null;
            return isWhole ? Optional.of(index) : Optional.empty();
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }

    byte[] json() {
        return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(this);
    }

    static StoreIndex of(
            ZoneId zone, boolean backfilled, Coverage coverage, SortedMap<LocalDate, List<FileVersion>> files) {
        return new StoreIndex(
                zone.getId(),
                backfilled,
                ranges(coverage, true),
                ranges(coverage, false),
                ranges(coverage.whole().stream()),
                files);
    }

    StoreIndex with(SortedMap<LocalDate, List<FileVersion>> otherFiles) {
        return new StoreIndex(timezone, backfilled, recorded, missing, whole, otherFiles);
    }

    Optional<ZoneId> zone() {
        return timezone.isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(timezone));
    }

    Coverage coverage() {
        SortedMap<String, SortedMap<LocalDate, Boolean>> clusters = new TreeMap<>();
        Map.of(true, recorded, false, missing)
                .forEach((isRecorded, byCluster) -> byCluster.forEach((cluster, ranges) -> days(ranges)
                        .forEach(day -> clusters.computeIfAbsent(cluster, absent -> new TreeMap<>())
                                .put(day, isRecorded))));
        return new Coverage(clusters, days(whole).collect(Collectors.toCollection(TreeSet::new)));
    }

    private static SortedMap<String, List<String>> ranges(Coverage coverage, boolean isRecorded) {
        SortedMap<String, List<String>> byCluster = new TreeMap<>();
        coverage.clusters()
                .forEach((cluster, days) -> byCluster.put(
                        cluster,
                        ranges(days.entrySet().stream()
                                .filter(day -> day.getValue() == isRecorded)
                                .map(Map.Entry::getKey))));
        byCluster.values().removeIf(List::isEmpty);
        return byCluster;
    }

    private static List<String> ranges(Stream<LocalDate> days) {
        return Period.joined(days).stream()
                .map(range -> range.first() + "/" + range.last())
                .toList();
    }

    private static Stream<LocalDate> days(List<String> ranges) {
        return ranges.stream()
                .map(range -> range.split("/", 2))
                .flatMap(ends -> new Period(LocalDate.parse(ends[0]), LocalDate.parse(ends[1])).days());
    }
}
