package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.ledger.HalfMonth;
import org.corehours.usage.Amounts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import tools.jackson.databind.json.JsonMapper;

/**
 * Describes one history file. A note is stored as one line: a checksum, a space, and this record in JSON.
 *
 * @param checksum the checksum of the history file; it is empty if there is no such file
 * @param recordedBy the report type that wrote the file; other types may not change what the sponsors report wrote
 * @param missing for each recorded cluster, the days that are not recorded
 * @param daily the seconds of each day, by cluster, account and measure
 */
record CoverageNote(
        String checksum,
        String zone,
        @JsonProperty("recorded-by") String recordedBy,
        SortedMap<String, List<LocalDate>> missing,
        SortedMap<String, SortedMap<String, SortedMap<String, List<Long>>>> daily) {
    static CoverageNote of(Optional<byte[]> file, HalfMonth half, ReportType recordedBy) {
        SortedMap<String, List<LocalDate>> missing = new TreeMap<>();
        half.clusters().forEach((name, cluster) -> missing.put(name, cluster.missing()));
        SortedMap<String, SortedMap<String, SortedMap<String, List<Long>>>> daily = new TreeMap<>();
        half.clusters()
                .forEach((name, cluster) -> cluster.daily()
                        .ifPresent(accounts -> daily.put(name, mapValues(accounts, CoverageNote::byMeasure))));
        return new CoverageNote(
                checksumOf(file), half.zone().map(ZoneId::getId).orElse(""), recordedBy.toString(), missing, daily);
    }

    private static SortedMap<String, List<Long>> byMeasure(List<Amounts> days) {
        SortedMap<String, List<Long>> seconds = new TreeMap<>();
        Stream.of(Measure.values())
                .filter(measure ->
                        days.stream().allMatch(day -> day.get(measure).isPresent()))
                .forEach(measure -> seconds.put(
                        measure.column(),
                        days.stream().map(day -> day.get(measure).orElseThrow()).toList()));
        return seconds;
    }

    private static List<Amounts> byDay(Map<String, List<Long>> seconds, int days) {
        return IntStream.range(0, days)
                .mapToObj(day -> Amounts.of(measure -> Optional.ofNullable(seconds.get(measure.column()))
                        .map(own -> own.get(day))
                        .orElse(Amounts.NOT_RECORDED)))
                .toList();
    }

    private static <A, B> SortedMap<String, B> mapValues(Map<String, A> map, Function<A, B> change) {
        SortedMap<String, B> changed = new TreeMap<>();
        map.forEach((key, value) -> changed.put(key, change.apply(value)));
        return changed;
    }

    static String checksumOf(Optional<byte[]> bytes) {
        return bytes.map(found -> UUID.nameUUIDFromBytes(found).toString()).orElse("");
    }

    /** Returns nothing if the line has been altered. */
    static Optional<CoverageNote> parse(String line) {
        String json = line.substring(line.indexOf(' ') + 1);
        return line.equals(withChecksum(json))
                ? Optional.of(JsonMapper.shared().readValue(json, CoverageNote.class))
                : Optional.empty();
    }

    String line() {
        return withChecksum(JsonMapper.shared().writeValueAsString(this)) + "\n";
    }

    private static String withChecksum(String json) {
        return checksumOf(Optional.of(json.getBytes(UTF_8))) + " " + json;
    }

    HalfMonth with(Period days, Map<String, List<HistoryRow>> rows) {
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>();
        missing.forEach((name, unknown) -> clusters.put(
                name,
                new HalfMonth.Cluster(
                        unknown,
                        rows.getOrDefault(name, List.of()),
                        Optional.ofNullable(daily.get(name))
                                .map(accounts -> mapValues(accounts, seconds -> byDay(seconds, days.length()))))));
        return new HalfMonth(days, Optional.of(zone).filter(id -> !id.isEmpty()).map(ZoneId::of), clusters);
    }
}
