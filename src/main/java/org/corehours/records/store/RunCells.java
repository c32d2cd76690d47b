package org.corehours.records.store;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.usage.Footprint;
import org.corehours.usage.Measurement;
import org.corehours.usage.NetId;
import org.corehours.usage.Placement;
import org.corehours.usage.SharedGpus;

/** A run's record as cells. Released files have these columns in this order, so new columns go last. */
public final class RunCells {

    private static final List<String> OF_JOBSTATS = List.of(
            "jobstats-cpu-seconds-used",
            "jobstats-cpu-seconds-held",
            "jobstats-gpu-seconds-used",
            "jobstats-gpu-seconds-held",
            "jobstats-byte-seconds-used",
            "jobstats-byte-seconds-held",
            "jobstats-peak-node-bytes",
            "jobstats-gpus-seen",
            "jobstats-gpus-untouched",
            "jobstats-most-gpus-on-node");

    private static final List<String> OF_STEPS = List.of(
            "steps-fetched",
            "steps",
            "steps-cpu-seconds",
            "steps-largest-bytes",
            "steps-peak-node-bytes",
            "steps-killed-for-memory",
            "steps-tasks",
            "steps-busiest-cpus",
            "steps-gpu-ceiling",
            "steps-gpus-reported",
            "steps-spread",
            "steps-lasted");

    static final List<String> COLUMNS = Stream.of(
                    List.of("cluster", "jobid", "jobid-raw", "netid", "account", "partition", "qos", "state"),
                    List.of("submit", "start", "end", "elapsed", "wait-seconds", "limit-seconds", "progress", "doubts"),
                    List.of("cpus", "nodes", "gpus", "gpu-models", "billing", "memory-bytes", "shards", "mps"),
                    List.of("node-list", "failed-node", "joules"),
                    OF_JOBSTATS,
                    OF_STEPS)
            .flatMap(List::stream)
            .toList();

    private final CellStream.Source in;
    private final Map<String, NetId> users = new HashMap<>();
    private final Map<String, Map<String, Long>> models = new HashMap<>();

    /** An instance reads the records of one source, on one thread. */
    public RunCells(CellStream.Source in) {
        this.in = in;
    }

    public static void write(RunRecord run, CellStream.Sink out) {
        write(run.names(), out);
        write(run.times(), out);
        write(run.held(), out);
        out.text(run.placement().nodeList());
        out.text(run.placement().failedNode());
        out.whole(run.placement().joules());
        Measurement jobstats = run.jobstats();
        if (out.group(OF_JOBSTATS.size(), jobstats != null)) {
            write(requireNonNull(jobstats), out);
        }
        if (out.group(OF_STEPS.size(), !run.steps().equals(StepSummary.NONE))) {
            write(run.steps(), out);
        }
    }

    /** The job's name is not among the cells, and the caller may give it. */
    public RunRecord read(String jobName) {
        return new RunRecord(
                names(jobName),
                times(),
                held(),
                new Placement(in.text(), in.text(), in.whole()),
                in.group(OF_JOBSTATS.size()) ? jobstats() : null,
                in.group(OF_STEPS.size()) ? steps() : StepSummary.NONE);
    }

    private static void write(RunNames names, CellStream.Sink out) {
        out.name(names.cluster());
        out.text(names.id());
        out.text(names.rawId());
        out.name(names.user().toString());
        out.name(names.account());
        out.name(names.partition());
        out.name(names.qos());
        out.name(names.state());
    }

    private RunNames names(String jobName) {
        return new RunNames(
                in.name(),
                in.text(),
                in.text(),
                users.computeIfAbsent(in.name(), NetId::of),
                in.name(),
                in.name(),
                in.name(),
                in.name(),
                jobName);
    }

    private static void write(RunTimes times, CellStream.Sink out) {
        out.whole(times.submit());
        out.whole(times.start());
        out.whole(times.finish());
        out.whole(times.elapsed());
        out.whole(times.waited());
        out.whole(times.limit());
        out.name(times.progress().name());
        out.name(
                times.doubts().isEmpty()
                        ? ""
                        : times.doubts().stream().sorted().map(Enum::name).collect(Collectors.joining(" ")));
    }

    private RunTimes times() {
        return new RunTimes(
                in.whole(),
                in.whole(),
                in.whole(),
                in.whole(),
                in.whole(),
                in.whole(),
                RunTimes.Progress.valueOf(in.name()),
                doubts(in.name()));
    }

    private static Set<RunTimes.Doubt> doubts(String words) {
        return words.isEmpty()
                ? Set.of()
                : Stream.of(words.split(" ")).map(RunTimes.Doubt::valueOf).collect(Collectors.toUnmodifiableSet());
    }

    private static void write(Held held, CellStream.Sink out) {
        out.whole(held.cpus());
        out.whole(held.nodes());
        out.whole(held.gpus());
        out.name(text(held.gpuModels()));
        out.whole(held.billing());
        out.whole(held.memoryBytes());
        out.whole(held.sharedGpus().shards());
        out.whole(held.sharedGpus().mps());
    }

    private Held held() {
        return new Held(
                in.whole(),
                in.whole(),
                in.whole(),
                models.computeIfAbsent(in.name(), RunCells::models),
                in.whole(),
                in.whole(),
                SharedGpus.of(in.whole(), in.whole()));
    }

    /** Writes text such as {@code 2,1:a100}, for two GPUs without a model and one A100. Slurm allows no comma in a model. */
    private static String text(Map<String, Long> models) {
        StringBuilder text = new StringBuilder();
        models.forEach((model, count) -> text.append(text.isEmpty() ? "" : ",")
                .append(count)
                .append(model.isEmpty() ? "" : ":")
                .append(model));
        return text.toString();
    }

    private static Map<String, Long> models(String text) {
        Map<String, Long> models = new TreeMap<>();
        for (String entry : StringUtils.split(text, ',')) {
            models.put(StringUtils.substringAfter(entry, ':'), Long.valueOf(StringUtils.substringBefore(entry, ':')));
        }
        return Collections.unmodifiableMap(models);
    }

    private static void write(Measurement jobstats, CellStream.Sink out) {
        write(jobstats.cpu(), out);
        write(jobstats.gpu(), out);
        write(jobstats.memory(), out);
        out.decimal(jobstats.peakNodeBytes());
        out.whole(jobstats.gpuCounts().seen());
        out.whole(jobstats.gpuCounts().untouched());
        out.whole(jobstats.gpuCounts().mostUsedOnNode());
    }

    private Measurement jobstats() {
        return new Measurement(
                use(), use(), use(), in.decimal(), new Measurement.GpuCounts((int) in.whole(), (int) in.whole(), (int)
                        in.whole()));
    }

    private static void write(Measurement.Use use, CellStream.Sink out) {
        out.decimal(use.used());
        out.decimal(use.held());
    }

    private Measurement.Use use() {
        double used = in.decimal();
        double held = in.decimal();
        return used == 0 && held == 0 ? Measurement.Use.NOT_MEASURED : new Measurement.Use(used, held);
    }

    private static void write(StepSummary steps, CellStream.Sink out) {
        out.flag(steps.fetched());
        out.whole(steps.count());
        out.decimal(steps.cpuSeconds());
        out.decimal(steps.largestBytes());
        out.decimal(steps.peakNodeBytes());
        out.flag(steps.killedForMemory());
        out.whole(steps.tasks());
        out.decimal(steps.busiestCpus());
        out.decimal(steps.gpuCeiling());
        out.flag(steps.gpusReported());
        out.name(steps.spread().name());
        out.whole(steps.lasted());
    }

    private StepSummary steps() {
        return new StepSummary(
                in.flag(),
                in.whole(),
                in.decimal(),
                in.decimal(),
                in.decimal(),
                in.flag(),
                in.whole(),
                in.decimal(),
                in.decimal(),
                in.flag(),
                Footprint.Spread.valueOf(in.name()),
                in.whole());
    }
}
