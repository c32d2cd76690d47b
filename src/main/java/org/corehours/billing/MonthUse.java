package org.corehours.billing;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Amounts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import org.corehours.usage.Run;
import org.corehours.usage.RunKind;
import org.corehours.usage.UsageKey;

/** The runs of one month, added up as far as any terms allow. */
final class MonthUse {
    private record Slot(Terms.Place place, String partition, boolean holdsGpus, RunKind kind) {}

    private static final class Sums {
        Amounts amounts = Amounts.ZERO;
        final Map<String, Long> models = new TreeMap<>();
        boolean hasRunaway;
        boolean hasSharedGpus;
    }

    private final Terms.Bounds bounds;
    private final Map<Slot, Sums> slots = new LinkedHashMap<>();
    private final Map<NetId, NetId> spellings = new HashMap<>();
    private final Map<LocalDate, Integer> runs = new TreeMap<>();

    /** Slurm leaves out a billing below 1, so billing counts as recorded if at least one run states it. */
    private boolean statesBilling;

    MonthUse(Terms.Bounds bounds) {
        this.bounds = bounds;
    }

    void add(Run run) {
        add(run, RunKind.of(run));
    }

    private void add(Run run, RunKind kind) {
        statesBilling |= run.billing() >= 0;
        spellings.merge(run.key().netid(), run.key().netid(), NetId::preferredTo);
        if (run.start() >= bounds.from()) {
            runs.merge(RunTimes.dayOf(run.start()), 1, Integer::sum);
        }
        for (int half = 0; half < 2; half++) {
            Run.Part part = bounds.partOf(run, half, Long.MIN_VALUE, Long.MAX_VALUE);
            if (!part.amounts().isNothing()) {
                Sums sums = slots.computeIfAbsent(
                        new Slot(Terms.Place.of(half, run), run.key().partition(), run.gpus() > 0, kind),
                        absent -> new Sums());
                sums.amounts = sums.amounts.plus(part.amounts());
                run.gpuSecondsByModel(part).forEach((model, seconds) -> sums.models.merge(model, seconds, Long::sum));
                sums.hasRunaway |= run.runaway();
                sums.hasSharedGpus |= run.sharedGpus().any();
            }
        }
    }

    /** The use of one of these runs by itself. */
    MonthUse only(Run run, RunKind kind) {
        MonthUse one = new MonthUse(bounds);
        one.add(run, kind);
        one.statesBilling = statesBilling;
        return one;
    }

    Terms.Bounds bounds() {
        return bounds;
    }

    Set<Terms.Place> places() {
        return slots.keySet().stream().map(Slot::place).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    Map<LocalDate, Integer> runs() {
        return runs;
    }

    List<Charge> charges(Terms terms) {
        return terms.tariff().charge(terms.month(), uses(terms, any -> true));
    }

    List<Tariff.Use> withRunaways(Terms terms) {
        return uses(terms, sums -> sums.hasRunaway);
    }

    List<Tariff.Use> withSharedGpus(Terms terms) {
        return uses(terms, sums -> sums.hasSharedGpus);
    }

    private List<Tariff.Use> uses(Terms terms, Predicate<Sums> chosen) {
        return slots.entrySet().stream()
                .filter(each -> chosen.test(each.getValue()))
                .map(each -> use(each.getKey(), each.getValue(), terms))
                .toList();
    }

    private Tariff.Use use(Slot slot, Sums sums, Terms terms) {
        UsageKey named = slot.place.keyIn(terms.names(), slot.partition, slot.holdsGpus);
        UsageKey key = new UsageKey(
                named.cluster(),
                named.partition(),
                spellings.getOrDefault(named.netid(), named.netid()),
                named.account());
        Amounts amounts = Amounts.of(measure -> measure == Measure.BILLING && !statesBilling
                ? Amounts.NOT_RECORDED
                : sums.amounts.get(measure).orElseThrow());
        return new Tariff.Use(
                new HistoryRow(key, terms.people().getOrDefault(slot.place, Affiliation.NONE), 0, amounts, sums.models),
                slot.kind);
    }
}
