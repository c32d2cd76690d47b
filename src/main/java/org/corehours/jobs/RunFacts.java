package org.corehours.jobs;

import static org.corehours.platform.Language.NUMBERS;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.jobs.Grid.Field;
import org.corehours.jobs.Grid.Kind;
import org.corehours.platform.Controls;
import org.corehours.platform.PlainText;
import org.corehours.records.FoundRun;
import org.corehours.records.text.Column;
import org.corehours.records.text.Tres;
import org.corehours.records.text.Values;
import org.corehours.usage.EndState;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/** Prints the figures of one run: where and when it ran, what it asked for against what it used, and its steps. */
record RunFacts(FoundRun run, ExitCodes exits, ZoneId zone, Screen screen, Printer printer) {
    private static final int MOST_STEPS = 20;
    private static final int LONGEST_VALUE = 200;

    private record Row(String resource, String asked, String used) {}

    void print() {
        printOwner();
        fact("Nodes", run.use().isPresent() ? run.get(Column.NODE_LIST) : "");
        // Slurm gives a job that it stopped the exit code 0, which would read as a success.
        String exit = exits.cell(run);
        fact(
                "Exit code",
                exit.equals(Cells.UNKNOWN) || (exit.equals("0") && !run.state().equals("COMPLETED")) ? "" : exit);
        fact("Submitted", time(run.time(Column.SUBMIT)));
        run.use()
                .map(FoundRun.Use::run)
                .ifPresent(ran -> fact(
                        "Started",
                        time(ran.begin())
                                + (ran.waited() < 0 ? "" : ", after a wait of " + Cells.duration(ran.waited()))));
        fact(
                "Ended",
                time(run.use()
                        .map(FoundRun.Use::run)
                        .map(ran -> ran.endState() == EndState.RUNNING ? Values.ABSENT : ran.finish())
                        .orElse(run.time(Column.END))));
        long suspended = Values.seconds(run.get(Column.SUSPENDED));
        fact("Suspended", suspended > 0 ? "for " + Cells.exactDuration(suspended) : "");
        printer.print("\n");
        printResources();
        printSteps();
    }

    void printOwner() {
        fact("Name", run.record().name());
        fact("User", run.get(Column.USER));
        fact("Account", run.get(Column.ACCOUNT));
        fact("Partition", run.get(Column.PARTITION));
        fact("QOS", run.get(Column.QOS));
    }

    private void fact(String label, String value) {
        if (!value.isEmpty()) {
            printer.print("%-11s%s\n".formatted(label, PlainText.cut(Controls.toQuestionMarks(value), LONGEST_VALUE)));
        }
    }

    private String time(long second) {
        return second <= 0 ? "" : Cells.time(second, zone);
    }

    private void printResources() {
        List<Field<Row>> fields = new ArrayList<>(List.of(
                new Field<>("", Kind.LABEL, 12, Row::resource), new Field<>("Asked for", Kind.NAME, 11, Row::asked)));
        if (run.use().isPresent()) {
            fields.add(new Field<>("Used", Kind.NAME, 10, Row::used));
        }
        new Grid<>(fields, rows(), screen).print(printer);
        run.use().flatMap(RunFacts::caveat).ifPresent(text -> printer.print(screen.paragraph(text)));
    }

    private List<Row> rows() {
        Optional<Run> ran = run.use().map(FoundRun.Use::run);
        Optional<Measurement> measured = run.use().flatMap(FoundRun.Use::measurement);
        long cpus = ran.map(Run::cpus).orElse(Values.ABSENT);
        long gpus = ran.map(Run::gpus).orElse(Values.ABSENT);
        long memory = run.use().map(FoundRun.Use::memoryBytes).orElse(Values.ABSENT);
        long lasted = run.use().map(FoundRun.Use::lasted).orElse(Values.ABSENT);
        List<Row> rows = new ArrayList<>();
        rows.add(new Row(
                "Time",
                run.limit() > 0 ? Cells.exactDuration(run.limit()) : Cells.UNKNOWN,
                Cells.exactDuration(lasted)
                        + (run.limit() > 0 ? " (" + Cells.percent(lasted, run.limit()) + ")" : "")));
        rows.add(new Row("Nodes", asked(Tres::nodes, ran.map(Run::nodes).orElse(Values.ABSENT), Long::toString), ""));
        rows.add(new Row("CPUs", asked(Tres::cpus, cpus, Long::toString), busy(measured.map(Measurement::cpu), cpus)));
        if (gpus > 0 || run.requested().filter(tres -> tres.gpus() > 0).isPresent()) {
            String models = String.join(
                    ", ",
                    ran.map(Run::gpuModels)
                            .or(() -> run.requested().map(Tres::gpuModels))
                            .orElse(Map.of())
                            .keySet());
            rows.add(new Row(
                    "GPUs",
                    (asked(Tres::gpus, gpus, Long::toString) + " " + models).strip(),
                    busy(measured.map(Measurement::gpu), gpus)));
        }
        rows.add(new Row(
                "Memory", asked(Tres::memoryBytes, memory, bytes -> Cells.memory((double) bytes)), peak(measured)));
        return rows;
    }

    /** Slurm can give more than was asked for, such as whole cores or whole nodes. The shares are of what it gave. */
    private String asked(ToLongFunction<Tres> amount, long given, LongFunction<String> inWords) {
        long wanted = run.requested().map(amount::applyAsLong).orElse(Values.ABSENT);
        if (wanted > 0 && given > 0 && wanted != given) {
            return inWords.apply(wanted) + ", given " + inWords.apply(given);
        }
        return Math.max(wanted, given) > 0 ? inWords.apply(Math.max(wanted, given)) : Cells.UNKNOWN;
    }

    private static String busy(Optional<Measurement.Use> use, long count) {
        return use.filter(Measurement.Use::isMeasured)
                .map(known -> NUMBERS.plain(known.used() / known.held() * (double) count) + " busy on average ("
                        + Cells.percent(known) + ")")
                .orElse(Cells.UNKNOWN);
    }

    private String peak(Optional<Measurement> measured) {
        long seconds = run.use().map(use -> use.run().elapsed()).orElse(0L);
        return measured.map(Measurement::memory)
                .filter(Measurement.Use::isMeasured)
                .map(known ->
                        Cells.memory(known.used() / (double) seconds) + " at the peak (" + Cells.percent(known) + ")")
                .orElse(Cells.UNKNOWN);
    }

    private static Optional<String> caveat(FoundRun.Use use) {
        if (use.run().endState() == EndState.RUNNING) {
            return Optional.empty();
        }
        if (use.measurement().isEmpty()) {
            return Optional.of(
                    use.run().nodes() > 1
                            ? "Slurm has no usable figures (--) for the whole job. On other nodes than the first, it measures only what srun starts."
                            : "Slurm has no usable figures (--) for this run.");
        }
        if (use.mayLackSteps()) {
            return Optional.of("The export may lack steps that ran outside its days, so the job may have used more.");
        }
        return use.run().elapsed() < Run.SHORTEST_MEASURED
                ? Optional.of("A run under " + Run.SHORTEST_MEASURED / 60
                        + " minutes has few samples, so it may have used more.")
                : Optional.empty();
    }

    /** If there are many steps, those that did not complete are shown first, and the order is then restored. */
    private void printSteps() {
        if (run.steps().isEmpty()) {
            return;
        }
        Set<FoundRun.Step> shown = run.steps().stream()
                .sorted(Comparator.comparing(
                        step -> step.isLaunched() && step.state().equals("COMPLETED")))
                .limit(MOST_STEPS)
                .collect(Collectors.toSet());
        List<Field<FoundRun.Step>> fields = List.of(
                new Field<>("Step", Kind.LABEL, 19, FoundRun.Step::id),
                new Field<>("Name", Kind.TEXT, 2, FoundRun.Step::name),
                new Field<>("State", Kind.NAME, 18, step -> StringUtils.substringBefore(step.state(), ' ')),
                new Field<>("Exit", Kind.FIGURE, 17, step -> exits.cell(run, step)),
                new Field<>(
                        "Tasks",
                        Kind.FIGURE,
                        1,
                        step -> step.tasks() > 0 ? Long.toString(step.tasks()) : Cells.UNKNOWN),
                new Field<>("Time", Kind.FIGURE, 16, step -> Cells.exactDuration(step.elapsed())),
                new Field<>(
                        "CPU time", Kind.FIGURE, 3, step -> Cells.exactDuration(Math.floorDiv(step.cpuMillis(), 1000))),
                new Field<>("Memory", Kind.FIGURE, 15, step -> Cells.memory((double) step.memoryBytes())));
        printer.print("\n");
        new Grid<>(fields, run.steps().stream().filter(shown::contains).toList(), screen).print(printer);
        if (run.steps().size() > shown.size()) {
            printer.print(screen.paragraph("These are " + shown.size() + " of its "
                    + NUMBERS.grouped(run.steps().size()) + " steps."));
        }
    }
}
