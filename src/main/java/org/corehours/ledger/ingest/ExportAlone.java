package org.corehours.ledger.ingest;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.corehours.platform.Disk;
import org.corehours.platform.StopSignal;
import org.corehours.records.Export;
import org.corehours.records.ReadStatistics;
import org.corehours.records.store.RunStore;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;

/** Reads an export without the store, and hands the runs of a period to a sink. */
public final class ExportAlone {
    private ExportAlone() {}

    public static ReadStatistics readAll(
            Export export, CountingRules rules, StopSignal stop, Consumer<CountedRun> sink, Consumer<String> rejected) {
        Path folder = Disk.temporaryFolder();
        try {
            ImportPlan plan = ImportPlan.of(rules, export.format().zone());
            MergedRuns runs = MergedRuns.of(
                    RunStore.none(), plan, Spool.of(export, plan, folder.resolve("runs"), stop), Spool.empty(), stop);
            runs.rejections().forEach(rejected);
            ReadStatistics statistics = runs.statistics();
            statistics.note(ReadStatistics.Oddity.IMPOSSIBLE, runs.forEach(rules, sink));
            return statistics;
        } finally {
            Disk.delete(folder);
        }
    }
}
