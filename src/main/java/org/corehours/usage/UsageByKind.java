package org.corehours.usage;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Each key's usage in each half month, divided by {@link RunKind}. Only a site whose rates select by kind needs it. */
public final class UsageByKind implements RunCollector {
    private record Place(int half, UsageKey key) {}

    private static final class Sums {
        final Amounts.Sums amounts = new Amounts.Sums(1);
        final Map<String, Long> models = new TreeMap<>();
    }

    private final CountingRules rules;
    private final boolean needed;
    private final Timeline halves;
    private final Map<Place, Map<RunKind, Sums>> usage = new HashMap<>();

    public UsageByKind(CountingRules rules, boolean needed) {
        this.rules = rules;
        this.needed = needed;
        this.halves = new Timeline(rules, rules.period().halfMonths());
    }

    @Override
    public void add(CountedRun counted) {
        if (!needed) {
            return;
        }
        Run run = counted.run();

        halves.spread(counted, (half, part) -> {
            Sums sums = usage.computeIfAbsent(new Place(half, counted.key()), absent -> new HashMap<>())
                    .computeIfAbsent(RunKind.of(run), absent -> new Sums());
            sums.amounts.add(0, part.amounts());
            run.gpuSecondsByModel(part).forEach((model, seconds) -> sums.models.merge(model, seconds, Long::sum));
        });
    }

    /**
     * Divides one row of the ledger by kind. The history does not record kinds, so a row whose hours are not those of
     * the input stays whole, and its kind is unknown.
     */
    public Map<RunKind, HistoryRow> divide(Period half, HistoryRow row) {
        if (!needed && !row.amounts().isNothing()) {
            return Map.of(RunKind.UNKNOWN, row);
        }
        Map<RunKind, HistoryRow> parts = new HashMap<>();
        usage.getOrDefault(new Place(rules.period().halfMonths().indexOf(half), row.key()), Map.of())
                .forEach((kind, sums) -> {
                    Amounts own = sums.amounts.get(0);
                    Amounts recorded =
                            Amounts.of(measure -> row.amounts().get(measure).isPresent()
                                    ? own.get(measure).orElse(Amounts.NOT_RECORDED)
                                    : Amounts.NOT_RECORDED);
                    parts.put(kind, new HistoryRow(row.key(), row.affiliation(), 0, recorded, sums.models));
                });
        Amounts total = parts.values().stream().map(HistoryRow::amounts).reduce(Amounts.ZERO, Amounts::plus);
        return total.equals(row.amounts()) ? parts : Map.of(RunKind.UNKNOWN, row);
    }
}
