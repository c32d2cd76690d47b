package org.corehours.jobs;

import static org.corehours.platform.Language.NUMBERS;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.corehours.findings.CoreThreads;
import org.corehours.findings.Finding;
import org.corehours.findings.Findings;
import org.corehours.findings.Fix;
import org.corehours.findings.Thresholds;
import org.corehours.findings.WasteAccumulator;
import org.corehours.records.FoundRun;
import org.corehours.records.text.Tres;
import org.corehours.records.text.Values;
import org.corehours.settings.Settings;
import org.corehours.usage.CountingRules;
import org.corehours.usage.UsageAccumulator;

/**
 * The lines that would have given completed runs less of what they left idle. They come from the same rules as the
 * findings in the reports, but without a least number of hours.
 */
record Savings(Settings settings, CountingRules rules, CoreThreads threads) {
    private static final Set<Finding.Kind> FOR_ONE_RUN =
            Set.of(Finding.Kind.IDLE_GPUS, Finding.Kind.IDLE_CPUS, Finding.Kind.UNUSED_MEMORY);

    /** Returns nothing unless all the runs did their whole work, because a run that stopped early may need more. */
    List<Explanation> of(List<FoundRun> runs) {
        // A job that was run again may have gone on from saved work, so its last run need not show its needs.
        boolean ranOnce = JobPage.latestOfEachTask(runs).size() == runs.size();
        // The tasks of an array share one script, so a line that suits one task could kill the others.
        boolean isOneTask = runs.size() == 1 && runs.get(0).id().contains("_");
        if (!ranOnce || isOneTask || !runs.stream().allMatch(Savings::showsItsNeeds)) {
            return List.of();
        }
        UsageAccumulator usage = new UsageAccumulator(rules);
        WasteAccumulator waste = new WasteAccumulator(threads, settings.get(Thresholds.class));
        runs.stream()
                .flatMap(run -> run.use().stream())
                .map(FoundRun.Use::counted)
                .forEach(counted -> {
                    usage.add(counted);
                    waste.add(counted);
                });
        // Only the advice on memory covers every run. The other advice covers a finding's worst runs.
        return new Findings(usage, waste, 0)
                .all().stream()
                        .filter(finding -> runs.size() == 1
                                ? FOR_ONE_RUN.contains(finding.kind())
                                : finding.kind() == Finding.Kind.UNUSED_MEMORY)
                        .flatMap(finding -> (changesTheRequest(finding.fix(), runs.get(0))
                                        ? explain(finding.fix())
                                        : givenMore(finding.kind()))
                                .stream())
                        .toList();
    }

    /** Slurm can give more than a job asks for, and lines that are based on what it held can then repeat its request. */
    private static boolean changesTheRequest(Fix fix, FoundRun run) {
        long cpus = run.requested().map(Tres::cpus).orElse(Values.ABSENT);
        long bytes = run.requested().map(Tres::memoryBytes).orElse(Values.ABSENT);
        long nodes = run.use().map(use -> use.run().nodes()).orElse(1L);
        return switch (fix.advice()) {
            case FEWER_CPUS, FEWER_THREADS, FEWER_TASKS -> fix.cpusInLines() != cpus;
            case LESS_MEMORY -> (fix.amount() << 30) * nodes != bytes;
            default -> true;
        };
    }

    private static Optional<Explanation> givenMore(Finding.Kind kind) {
        return Optional.of(
                new Explanation(
                        "Slurm gave it more " + (kind == Finding.Kind.IDLE_CPUS ? "CPUs" : "memory")
                                + " than it asked for, and it left much of that unused. If the script has --exclusive, check that it needs whole nodes."));
    }

    private static boolean showsItsNeeds(FoundRun run) {
        return run.state().equals("COMPLETED")
                && run.use()
                        .filter(use -> !use.mayLackSteps() && use.counted().measurement() != null)
                        .isPresent()
                && run.steps().stream()
                        .allMatch(step -> !step.isLaunched() || step.state().equals("COMPLETED"));
    }

    private static Optional<Explanation> explain(Fix fix) {
        String counts = fix.amount() + " of " + NUMBERS.plain(fix.seen());
        String text = switch (fix.advice()) {
            case GPUS_NEVER_USED ->
                "It never used its GPUs. Check that the program was built with GPU support, or run it without GPUs.";
            case FEWER_GPUS ->
                "It used at most " + counts
                        + " GPUs on a node. Spell the model as the script does, and keep whatever else its --gres asks for. "
                        + "If it has --ntasks-per-gpu or --tres-per-task, lower the number of tasks or that count instead. "
                        + "Note that --exclusive holds every GPU, and that --cpus-per-gpu will give fewer CPUs.";
            case GPUS_SPARE -> "It used only " + counts + " GPUs. Lower the count in the script's own GPU line.";
            case GPUS_UNDERFED ->
                "Its GPUs mostly waited for work. More data-loading workers, larger batches or input on fast local disk usually help.";
            case GPUS_PEAK_LOW ->
                "Its GPUs were far from busy, even at their peak. Run nvidia-smi or rocm-smi inside such a job to see whether some are empty.";
            case FEWER_CPUS ->
                "On average, it kept no more than " + counts
                        + " CPUs busy. If the script starts MPI with mpirun or mpiexec, lower its number of tasks, and leave out the lines below. "
                        + "If it tells the program how many CPUs to use, lower that too, and check that a run is not much slower.";
            case FEWER_THREADS ->
                "On average, each task kept no more than " + counts
                        + " CPUs busy. Lower the program's number of threads too, and check that a run is not much slower.";
            case FEWER_TASKS ->
                "It ran " + NUMBERS.plain(fix.seen()) + " tasks, and did work that " + fix.amount()
                        + " could do. If the program can run with fewer, lower any count that the script gives srun too, and check that a run is not much slower.";
            case CPUS_SPARE ->
                "On average, it kept no more than " + counts
                        + " CPUs busy. Try about " + fix.amount()
                        + " in total: fewer tasks for MPI, or fewer CPUs per task for threads. "
                        + "Replace any --mem-per-cpu with a --mem of all the memory that it had on a node, and compare the run time.";
            case CPUS_IN_BURSTS ->
                "It kept all its CPUs busy in some steps, and few the rest of the time. The quiet part could run as a smaller job of its own.";
            case CPU_WAITED -> "It held one core and mostly waited, perhaps for files or the network.";
            case LESS_MEMORY ->
                "The highest peak of memory was " + NUMBERS.memory(fix.seen())
                        + " on a node, and the line below leaves room above it. Other runs of the same script may need more.";
            default -> "";
        };
        String lead = fix.lines().isEmpty()
                ? ""
                : "For the same work, replace any "
                        + String.join(", ", fix.replaces()).replaceFirst(", (?=[^,]*$)", " or ") + " line with:";
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(new Explanation(
                                text,
                                lead,
                                fix.lines().stream().map(Fix.Line::toString).toList())
                        .and(
                                fix.keepsMemory()
                                        ? "Slurm often gives memory for each CPU or GPU, so the --mem line keeps enough of it."
                                        : ""));
    }
}
