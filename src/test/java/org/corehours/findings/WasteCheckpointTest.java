package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.corehours.host.StopSignal;
import org.corehours.sacct.Export;
import org.corehours.sacct.ExportFile;
import org.corehours.sacct.JobSource;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WasteCheckpointTest {
    private static final Thresholds.Idle IDLE = new Thresholds.Idle(true, 0.5, 1);
    private static final Thresholds.Failed ENDED = new Thresholds.Failed(true, 0.2, 1, 1);
    private static final Thresholds THRESHOLDS =
            new Thresholds(IDLE, IDLE, IDLE, 4, ENDED, ENDED, new Thresholds.LongLimits(true, 0.25, 1, 1));
    private static final CountingRules RULES = new CountingRules(
            new Period(LocalDate.of(2026, 9, 1), LocalDate.of(2026, 11, 30)),
            ZoneOffset.UTC,
            Counting.PERIOD,
            new ClusterRules(Map.of()));

    @Test
    void findingsAreTheSameWithACheckpointAfterEveryRun(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("jobs"),
                SteppedJob.export(List.of(
                        new SteppedJob("never", 1, 4, 8).gpus("a100", 2).gpuPeak(0),
                        new SteppedJob("witness", 1, 4, 8).gpus("a100", 1).gpuPeak(90),
                        new SteppedJob("spare", 2, 8, 32).gpus("h100", 8).gpusInUse(1, 4),
                        new SteppedJob("tracked", 1, 32, 64).in("gpu").batch(1, 1),
                        new SteppedJob("untracked", 1, 32, 64).in("gpu2").batch(1, 1),
                        new SteppedJob("mpi", 4, 128, 64).idleBatch().srun(128, 30, 0.1),
                        new SteppedJob("mpi", 4, 128, 64).ended("TIMEOUT", 360_000),
                        new SteppedJob("killed", 1, 4, 400).batch(4, 10),
                        new SteppedJob("killed", 1, 4, 400).ended("OUT_OF_MEMORY", 20))));
        List<CountedRun> runs = new ArrayList<>();
        Export export = new Export(List.of(new ExportFile(file, "jobs")), ExportFormat.plain(ZoneOffset.UTC));
        JobSource.readAll(export, RULES, new StopSignal(), runs::add, rejection -> {});
        UsageAccumulator usage = new UsageAccumulator(RULES);
        WasteAccumulator straight = new WasteAccumulator(RULES.clusters(), THRESHOLDS);
        WasteAccumulator resumed = new WasteAccumulator(RULES.clusters(), THRESHOLDS);
        for (CountedRun run : runs) {
            usage.add(run);
            straight.add(run);
            resumed.add(run);
            resumed = SerializationUtils.roundtrip(resumed);
        }
        assertThat(new Findings(usage, resumed).all()).hasSize(6).isEqualTo(new Findings(usage, straight).all());
        assertThat(resumed.warnings()).hasSize(1).isEqualTo(straight.warnings());
    }
}
