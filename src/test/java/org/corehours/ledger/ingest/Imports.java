package org.corehours.ledger.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.platform.StopSignal;
import org.corehours.records.Export;
import org.corehours.records.ExportFile;
import org.corehours.records.store.Coverage;
import org.corehours.records.store.Forgotten;
import org.corehours.records.store.RunStore;
import org.corehours.records.text.ExportFormat;
import org.corehours.testing.SlurmRun;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.HalfUsage;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;

/** A store in a folder, and imports into it without a command line. */
record Imports(Path folder, ZoneId zone) {
    private static final StopSignal NEVER = new StopSignal();

    CountingRules rules(Period period) {
        return new CountingRules(period, zone, Counting.PERIOD, new ClusterRules(Map.of()));
    }

    ImportPlan plan(Period period, ImportPlan.Option... options) {
        return ImportPlan.of(rules(period), zone, options);
    }

    RunStore store() {
        return RunStore.open(folder.resolve("runs"), false, LocalDate.EPOCH, Forgotten.NOBODY);
    }

    /** Compares some files with the store. */
    MergedRuns ofFiles(ImportPlan plan, List<String> exports) {
        return MergedRuns.of(store(), plan, spool("listed", plan, exports), Spool.empty(), NEVER);
    }

    /** Lists the plan's days without steps, and then asks for the jobs that are wanted. Steps before {@code firstKept} are purged. */
    MergedRuns ofSacct(ImportPlan plan, List<SlurmRun> slurm, long firstKept, long now) {
        Spool listed = spool(
                "listed",
                plan,
                plan.listed().stretches().stream()
                        .map(days -> export(listedIn(days, slurm, now).map(run -> run.line(now))))
                        .toList());
        List<String> answers = MergedRuns.of(store(), plan, listed, Spool.empty(), NEVER).wantedJobs().stream()
                .map(batch -> export(slurm.stream()
                        .filter(run -> run.isKnownAt(now) && run.cluster().equals(batch.cluster()))
                        .filter(run -> run.isMeantBy(List.of(batch.ids().split(","))))
                        .flatMap(run -> batch.withSteps()
                                ? run.linesWithSteps(firstKept, now, now).stream()
                                : Stream.of(run.line(now)))))
                .toList();
        return MergedRuns.of(store(), plan, listed, spool("by-id", plan, answers), NEVER);
    }

    /** What an administrator gets from sacct for some days, with steps. */
    String exportOf(Period days, List<SlurmRun> slurm, long now) {
        return export(listedIn(days, slurm, now)
                .flatMap(run -> run.linesWithSteps(days.startSecond(zone), days.endSecond(zone), now).stream()));
    }

    private Stream<SlurmRun> listedIn(Period days, List<SlurmRun> slurm, long now) {
        return slurm.stream().filter(run -> run.isListedIn(days.startSecond(zone), days.endSecond(zone), now));
    }

    private static String export(Stream<String> lines) {
        return lines.map(line -> line + "\n").collect(Collectors.joining("", SlurmRun.HEADER + "\n", ""));
    }

    private Spool spool(String name, ImportPlan plan, List<String> exports) {
        List<ExportFile> files = new ArrayList<>();
        for (String text : exports) {
            Path file = folder.resolve(name + files.size() + ".psv");
            Disk.write(file, text);
            files.add(new ExportFile(file, name));
        }
        Spool spool =
                Spool.of(new Export(files, ExportFormat.plain(plan.inputZone())), plan, folder.resolve(name), NEVER);
        assertThat(spool.rejections(0, Long.MAX_VALUE)).isEmpty();
        return spool;
    }

    /** Stores an import to which the safeguard has no objection. */
    static void commit(MergedRuns runs) {
        assertThat(runs.shortfalls()).isEmpty();
        runs.commit(Coverage.NONE);
    }

    /** The sums of the store alone. */
    UsageAccumulator stored(Period period) {
        return sumsOf(MergedRuns.of(store(), rules(period), NEVER), period);
    }

    UsageAccumulator sumsOf(MergedRuns runs, Period period) {
        UsageAccumulator usage = new UsageAccumulator(rules(period));
        runs.forEach(rules(period), usage::add);
        usage.finish();
        return usage;
    }

    /** The usage of each key in each half month. */
    static Stream<HalfUsage> parts(UsageAccumulator usage) {
        return usage.rules().period().halfMonths().stream()
                .flatMap(half -> usage.in(half).stream().sorted(Comparator.comparing(HalfUsage::key, UsageKey.ORDER)));
    }

    static long cpuSeconds(UsageAccumulator usage) {
        return parts(usage).mapToLong(part -> part.totals().amounts().cpu()).sum();
    }
}
