package org.corehours.legacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.Origin;
import org.corehours.usage.Amounts;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a history file of release 1.1.0 or 1.2.0 cannot say about itself. It is stored as one line: a checksum, a space, and this record in JSON.
 * Release 1.1.0 wrote none of the components that can be null.
 *
 * @param checksum that of the history file which the note is about; it is empty if there is no such file
 * @param recordedBy the report type of the job that wrote it
 * @param missing the days that each cluster's record lacks
 * @param daily the seconds of each day, by cluster, account and measure
 * @param firstMailing the period of the first sponsors mailing, as in file names; it is empty if there has been none
 * @param unfinished for each cluster, the seconds of the runs that had not ended, by measure
 *
 * @param qos the same seconds as {@code daily}, by cluster, QOS, account and measure
 * @param rows what the history file has no columns for
 */
@JsonIgnoreProperties("runaway")
record CoverageNote(
        String checksum,
        String zone,
        @JsonProperty("recorded-by") String recordedBy,
        SortedMap<String, List<LocalDate>> missing,
        SortedMap<String, SortedMap<String, SortedMap<String, List<Long>>>> daily,
        @JsonProperty("first-mailing") @Nullable String firstMailing,
        @Nullable SortedMap<String, SortedMap<String, List<Long>>> unfinished,

        @Nullable SortedMap<String, SortedMap<String, SortedMap<String, SortedMap<String, List<Long>>>>> qos,
        @Nullable RowDetails rows) {

    private static List<Amounts> byDay(Map<String, List<Long>> seconds, int days) {
        return IntStream.range(0, days)
                .mapToObj(day -> Amounts.of(measure -> Optional.ofNullable(seconds.get(measure.column()))
                        .map(own -> own.get(day))
                        .orElse(Amounts.NOT_RECORDED)))
                .toList();
    }

    private SortedMap<String, SortedMap<String, List<Amounts>>> dailyByQosOn(String cluster, Period days) {
        return qos == null
                ? new TreeMap<>()
                : mapValues(
                        requireNonNull(qos.get(cluster)),
                        accounts -> mapValues(accounts, seconds -> byDay(seconds, days.length())));
    }

    Optional<ZoneId> zoneId() {
        return zone.isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(zone));
    }

    private static <A, B> SortedMap<String, B> mapValues(Map<String, A> map, Function<A, B> change) {
        SortedMap<String, B> changed = new TreeMap<>();
        map.forEach((key, value) -> changed.put(key, change.apply(value)));
        return changed;
    }

    static String checksumOf(Optional<byte[]> bytes) {
        return bytes.map(found -> UUID.nameUUIDFromBytes(found).toString()).orElse("");
    }

    /** The result is empty if the line has been altered. */
    static Optional<CoverageNote> parse(String line) {
        String json = line.substring(line.indexOf(' ') + 1);
        return line.equals(signed(json))
                ? Optional.of(JsonMapper.shared().readValue(json, CoverageNote.class))
                : Optional.empty();
    }

    /** A line that had been altered does not become valid. */
    static String changed(String line, UnaryOperator<String> change) {
        String json = line.substring(line.indexOf(' ') + 1);
        return line.equals(signed(json)) ? signed(change.apply(json)) : change.apply(line);
    }

    private static String signed(String json) {
        return checksumOf(Optional.of(json.getBytes(UTF_8))) + " " + json;
    }

    /** The half month that the file's rows and this note describe. {@code mailedByEarlierRelease} serves a note of 1.1.0. */
    EarlierHalfMonth with(Period days, List<HistoryRow> inFile, Supplier<Period> mailedByEarlierRelease) {
        Map<String, List<HistoryRow>> byCluster = (rows == null ? inFile : rows.addTo(inFile))
                .stream().collect(Collectors.groupingBy(row -> row.key().cluster()));
        SortedMap<String, HalfMonth.Cluster> clusters = new TreeMap<>();
        missing.forEach((name, unknown) -> clusters.put(
                name,
                EarlierHalfMonth.cluster(
                        new ClusterSums(
                                byCluster.getOrDefault(name, List.of()),
                                Optional.ofNullable(daily.get(name))
                                        .map(accounts -> mapValues(accounts, seconds -> byDay(seconds, days.length()))),
                                dailyByQosOn(name, days),
                                List.of()),
                        days,
                        unknown)));
        boolean bySponsorsJob = recordedBy.equals(MailingType.SPONSORS.toString());
        Optional<Period> mailing = Optional.empty();
        if (firstMailing != null) {
            mailing = Period.fromFileName(firstMailing);
        } else if (bySponsorsJob) {
            mailing = Optional.of(mailedByEarlierRelease.get());
        }
        return new EarlierHalfMonth(
                new HalfMonth(days, zoneId(), clusters),
                new Origin(bySponsorsJob, mailing),
                unfinished == null
                        ? Map.of()
                        : mapValues(unfinished, seconds -> byDay(seconds, 1).get(0)));
    }
}
