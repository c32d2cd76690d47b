package org.corehours.records.store;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Period;

/**
 * Which days have been read into the store.
 *
 * @param clusters for each cluster, each day that has been judged: true if it is recorded, and false if it seemed to lack runs
 * @param whole the days on which no cluster was missing when they were last judged. Other days are worth asking for again.
 */
public record Coverage(SortedMap<String, SortedMap<LocalDate, Boolean>> clusters, SortedSet<LocalDate> whole) {

    public static final Coverage NONE = new Coverage(new TreeMap<>(), new TreeSet<>());

    public SortedMap<LocalDate, Boolean> of(String cluster) {
        return clusters.getOrDefault(cluster, Collections.emptySortedMap());
    }

    /** The same days under the names that the reports use today. A day is recorded if it is so under one of the old names. */
    public Coverage renamed(ClusterRules rules) {
        SortedMap<String, SortedMap<LocalDate, Boolean>> renamed = new TreeMap<>();
        clusters.forEach((cluster, days) -> {
            SortedMap<LocalDate, Boolean> own = renamed.computeIfAbsent(rules.name(cluster), absent -> new TreeMap<>());
            days.forEach((day, isRecorded) -> own.merge(day, isRecorded, Boolean::logicalOr));
        });
        return new Coverage(renamed, whole);
    }

    /** The form in which it is stored. The days stand under each alias too, so that they outlast a change of the cluster's name. */
    public Coverage withAliases(ClusterRules rules) {
        SortedMap<String, SortedMap<LocalDate, Boolean>> all = new TreeMap<>(clusters);
        clusters.forEach((cluster, days) -> rules.of(cluster).aliases().forEach(alias -> all.put(alias, days)));
        return new Coverage(all, whole);
    }

    /** In a zone with another midnight, the first or the last of the days that were read in a row was read only in part. */
    Coverage moved(ZoneId from, ZoneId to) {
        SortedMap<String, SortedMap<LocalDate, Boolean>> moved = new TreeMap<>();
        clusters.forEach((cluster, days) -> {
            SortedMap<LocalDate, Boolean> own = new TreeMap<>(days);
            own.replaceAll((day, isRecorded) -> isRecorded && days.getOrDefault(reachedInto(day, from, to), false));
            moved.put(cluster, own);
        });
        return new Coverage(
                moved,
                whole.stream()
                        .filter(day -> whole.contains(reachedInto(day, from, to)))
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    /** The day of the old zone that has the rest of this day of the new zone. */
    private static LocalDate reachedInto(LocalDate day, ZoneId from, ZoneId to) {
        return day.plusDays(Long.signum(
                day.atStartOfDay(to).toEpochSecond() - day.atStartOfDay(from).toEpochSecond()));
    }

    /** Whether a command has listed this day for some cluster. */
    public boolean wasJudged(LocalDate day) {
        return clusters.values().stream().anyMatch(days -> days.containsKey(day));
    }

    /** Whether the day seemed to lack runs of some cluster. */
    public boolean isMissing(LocalDate day) {
        return clusters.values().stream().anyMatch(days -> !days.getOrDefault(day, true));
    }

    /** Whether every one of these days is recorded for the cluster. */
    public boolean has(String cluster, Period days) {
        return days.days().allMatch(day -> of(cluster).getOrDefault(day, false));
    }
}
