package org.corehours.ingest;

import java.util.List;
import java.util.function.Function;
import org.corehours.energy.EnergyCollector;
import org.corehours.energy.EnergyRules;
import org.corehours.findings.WasteAccumulator;
import org.corehours.nodes.NodeCollector;
import org.corehours.sacct.ReadStatistics;
import org.corehours.settings.Settings;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.RunCollector;
import org.corehours.usage.SharedGpuHours;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageByKind;
import org.corehours.usage.UsageKey;

/** Everything that is added up over the runs of a period, and what became of the input's records. */
public record ExportTotals(ReadStatistics statistics, List<RunCollector> collectors) {
    /** To keep a new sum over the runs, add its collector to this list. */
    public static ExportTotals empty(
            CountingRules rules,
            Settings settings,
            ReadStatistics statistics,
            Function<UsageKey, long[]> sponsorChanges) {
        return new ExportTotals(
                statistics,
                List.of(
                        new UsageAccumulator(rules),
                        new NodeCollector(rules),
                        new UsageByKind(rules, settings.billing().selectsByKind()),
                        new WasteAccumulator(rules.clusters(), settings.findings(), sponsorChanges),
                        new SharedGpuHours(rules),
                        new EnergyCollector(
                                rules, settings.energy().map(EnergyRules::watts).orElse(List.of()))));
    }

    /** Several threads may call this at once. Each collector then serves one of them at a time. */
    public void addAll(List<CountedRun> runs) {
        for (RunCollector collector : collectors) {
            synchronized (collector) {
                runs.forEach(collector::add);
            }
        }
    }

    void addRunaway(CountedRun run) {
        WasteAccumulator waste = waste();
        synchronized (waste) {
            waste.addRunaway(run);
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

    public WasteAccumulator waste() {
        return get(WasteAccumulator.class);
    }
}
