package org.corehours.legacy;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.corehours.usage.Affiliation;
import org.corehours.usage.HistoryRow;

/**
 * The departments, ancestors and GPU models of a history file's rows, as its {@link CoverageNote} stores them.
 *
 * @param places the different pairs of a department and ancestors
 * @param placeOfRow for each row of the file, in order, its position in {@code places}
 * @param models the GPU-seconds of each model, by the position of each row that has any
 */
record RowDetails(
        List<Place> places,
        @JsonProperty("place-of-row") List<Integer> placeOfRow,
        SortedMap<Integer, SortedMap<String, Long>> models) {
    record Place(String department, List<String> ancestors) {}

    List<HistoryRow> addTo(List<HistoryRow> rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(at -> {
                    HistoryRow row = rows.get(at);
                    Place place = places.get(placeOfRow.get(at));
                    return new HistoryRow(
                            row.key(),
                            new Affiliation(row.sponsor(), place.department, place.ancestors),
                            row.jobs(),
                            row.amounts(),
                            Optional.ofNullable(models.get(at)).map(Map::copyOf).orElse(Map.of()));
                })
                .toList();
    }
}
