package org.corehours.jobs;

import static org.corehours.platform.Language.NUMBERS;

import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.billing.JobCosts;
import org.corehours.jobs.Grid.Field;
import org.corehours.jobs.Grid.Kind;
import org.corehours.records.FoundRun;
import org.corehours.records.JobIds;
import org.corehours.records.text.Column;
import org.corehours.records.text.Values;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;

/** Prints all that is known about one job, or about the tasks of one array. */
record JobPage(
        Waiting waiting,
        ExitCodes exits,
        String command,
        Savings savings,
        Optional<JobCosts> costs,
        ZoneId zone,
        Screen screen,
        Printer printer) {
    private static final int MOST_TASKS = 20;
    private static final int MOST_EARLIER_RUNS = 5;

    /**
     * Prints the chosen records. Both lists are in the order of submission.
     *
     * @param all the records that were found of one job or array; the lines to paste must suit every one of them
     */
    void print(List<FoundRun> chosen, List<FoundRun> all) {
        List<FoundRun> latest = latestOfEachTask(chosen);
        if (latest.size() == 1) {
            printJob(chosen);
        } else {
            printArray(latest);
        }
        List<Run> runs = chosen.stream()
                .flatMap(run -> run.use().stream())
                .map(FoundRun.Use::run)
                .toList();
        costs.flatMap(prices -> Costs.explain(prices, runs)).ifPresent(this::explain);
        savings.of(all).forEach(this::explain);
    }

    /** A requeued or resized job has several records, and the last one says how it ended. */
    static List<FoundRun> latestOfEachTask(List<FoundRun> runs) {
        Map<String, FoundRun> latest =
                new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        runs.forEach(run -> latest.put(run.id(), run));
        return List.copyOf(latest.values());
    }

    private void printJob(List<FoundRun> runs) {
        FoundRun last = runs.get(runs.size() - 1);
        title("Job " + last.id(), last, last.state());
        explain(new Ending(last, waiting, exits, command).explain());
        if (waiting.waitsAgain(last)) {
            explain(waiting.explain(last));
        }
        List<FoundRun> earlier = runs.subList(0, runs.size() - 1);
        if (earlier.size() > MOST_EARLIER_RUNS) {
            explain(new Explanation(
                    "It has " + earlier.size() + " earlier runs, and these are the last " + MOST_EARLIER_RUNS + "."));
        }
        earlier.stream()
                .skip(Math.max(0, earlier.size() - MOST_EARLIER_RUNS))
                .forEach(run -> explain(new Explanation("An earlier run"
                        + run.use()
                                .map(use ->
                                        " of " + Cells.exactDuration(use.run().elapsed()))
                                .orElse("") + " ended as " + run.state() + ". "
                        + new Ending(run, waiting, exits, command).explain().text())));
        printer.print("\n");
        new RunFacts(last, exits, zone, screen, printer).print();
    }

    private void printArray(List<FoundRun> tasks) {
        FoundRun first = tasks.get(0);
        Map<String, List<FoundRun>> byState =
                tasks.stream().collect(Collectors.groupingBy(FoundRun::state, LinkedHashMap::new, Collectors.toList()));
        title(
                "Array " + JobIds.whole(first.id()),
                first,
                byState.entrySet().stream()
                        .map(state -> count(state.getValue()) + " " + state.getKey())
                        .collect(Collectors.joining(", ")));
        byState.forEach((state, alike) -> {
            if (!state.equals("COMPLETED") && !state.equals("RUNNING")) {
                Explanation example = new Ending(alike.get(0), waiting, exits, command).explain();
                String which = alike.size() == 1
                        ? alike.get(0).id() + " is " + state
                        : "The first " + state + " task is " + alike.get(0).id();
                explain(new Explanation(which + ". " + example.text(), example.lead(), example.lines()));
            }
        });
        printer.print("\n");
        new RunFacts(first, exits, zone, screen, printer).printOwner();
        printer.print("\n");
        printTasks(tasks);
    }

    private static String count(List<FoundRun> records) {
        return (records.stream().map(FoundRun::id).anyMatch(Values::isCutJobId) ? "at least " : "")
                + NUMBERS.grouped(records.stream()
                        .map(FoundRun::id)
                        .mapToLong(JobIds::tasks)
                        .sum());
    }

    private void printTasks(List<FoundRun> tasks) {
        List<FoundRun> shown = latestOfEachTask(tasks.stream()
                .sorted(Comparator.comparing(task -> task.state().equals("COMPLETED")))
                .limit(MOST_TASKS)
                .toList());
        List<Field<FoundRun>> fields = List.of(
                new Field<>("Task", Kind.NAME, 19, FoundRun::id),
                new Field<>("State", Kind.NAME, 18, FoundRun::state),
                new Field<>("Exit", Kind.FIGURE, 17, exits::cell),
                new Field<>(
                        "Time",
                        Kind.FIGURE,
                        16,
                        task -> Cells.exactDuration(
                                task.use().map(FoundRun.Use::lasted).orElse(Values.ABSENT))),
                new Field<>(
                        "Limit",
                        Kind.FIGURE,
                        3,
                        task -> Cells.exactDuration(task.limit() > 0 ? task.limit() : Values.ABSENT)),
                new Field<>("CPU", Kind.FIGURE, 15, task -> share(task, Measurement::cpu)),
                new Field<>("Mem", Kind.FIGURE, 14, task -> share(task, Measurement::memory)),
                new Field<>("Nodes", Kind.TEXT, 2, task -> task.use().isPresent() ? task.get(Column.NODE_LIST) : ""));
        new Grid<>(fields, shown, screen).print(printer);
        printer.print(screen.paragraph((shown.size() < tasks.size()
                        ? "These are " + shown.size() + " of " + NUMBERS.grouped(tasks.size())
                                + " lines, chosen first from the tasks that did not complete. "
                        : "")
                + "Give a task's id to see all about it."));
    }

    private static String share(FoundRun task, Function<Measurement, Measurement.Use> resource) {
        return task.use()
                .map(use -> use.counted().measurement())
                .map(resource)
                .map(Cells::percent)
                .orElse(Cells.UNKNOWN);
    }

    private void title(String subject, FoundRun run, String state) {
        String text = subject
                + (run.cluster().isEmpty() ? "" : " on " + run.cluster())
                + (state.isEmpty() ? "" : ": " + state);
        printer.print(screen.paint(screen.paragraph(text).stripTrailing(), Screen.Ink.BOLD) + "\n");
    }

    private void explain(Explanation explanation) {
        printer.print("\n" + explanation.on(screen));
    }
}
