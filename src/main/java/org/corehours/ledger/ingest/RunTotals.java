package org.corehours.ledger.ingest;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.records.ReadStatistics;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.RunCollector;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;

/** Everything that is added up over the runs of a period, and what became of the input's records. */
public record RunTotals(ReadStatistics statistics, List<RunCollector> collectors) {

    /** The sums that a job wants besides the usage. */
    public interface Wanted {
        Wanted NONE = (rules, sponsorChanges) -> List.of();

        /** {@code sponsorChanges} gives the seconds of the period at which a key's sponsor may change. */
        List<RunCollector> collectors(CountingRules rules, Function<UsageKey, long[]> sponsorChanges);
    }

    static RunTotals empty(CountingRules rules, ReadStatistics statistics, List<RunCollector> besidesUsage) {
        return new RunTotals(
                statistics,
                Stream.concat(Stream.of(new UsageAccumulator(rules)), besidesUsage.stream())
                        .toList());
    }

    void addAll(List<CountedRun> runs) {
        toEach(collector -> runs.forEach(collector::add));
    }

    void addRunaway(CountedRun run) {
        toEach(collector -> collector.addRunaway(run));
    }

    /** Several threads may call this at once. Each collector then serves one of them at a time. */
    private void toEach(Consumer<RunCollector> work) {
        for (RunCollector collector : collectors) {
            synchronized (collector) {
                work.accept(collector);
            }
        }
    }

    public <T extends RunCollector> T get(Class<T> kind) {
        return collectors.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElseThrow();
    }

    public UsageAccumulator usage() {
        return get(UsageAccumulator.class);
    }
}
