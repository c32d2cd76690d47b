package org.corehours.usage;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** One person's use of one GPU model on one partition under one sponsor. */
public record ModelRow(
        String cluster, String partition, Optional<Party> sponsor, NetId netid, String model, long gpuSeconds) {
    private static final Comparator<ModelRow> ORDER = Comparator.comparing(ModelRow::cluster)
            .thenComparing(ModelRow::partition)
            .thenComparing(row -> row.sponsor.orElse(null), Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(ModelRow::netid, NetId.ORDER)
            .thenComparing(ModelRow::model);

    public static List<ModelRow> of(List<MonthUsage> months) {
        SortedMap<ModelRow, Long> sums = new TreeMap<>(ORDER);
        for (MonthUsage use : months) {
            Map<String, Long> models = new HashMap<>(use.models());
            long ofUnknownModel = use.asRow().gpuSecondsOfUnknownModel();
            if (ofUnknownModel > 0) {
                models.merge("", ofUnknownModel, Long::sum);
            }
            UsageKey key = use.key();
            models.forEach((model, seconds) -> sums.merge(
                    new ModelRow(key.cluster(), key.partition(), use.sponsor(), key.netid(), model, 0),
                    seconds,
                    Long::sum));
        }
        return sums.entrySet().stream()
                .map(sum -> sum.getKey().with(sum.getValue()))
                .toList();
    }

    private ModelRow with(long seconds) {
        return new ModelRow(cluster, partition, sponsor, netid, model, seconds);
    }
}
