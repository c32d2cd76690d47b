package org.corehours.jobs;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.HOURS;
import static org.corehours.platform.Language.NUMBERS;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.jobs.Grid.Field;
import org.corehours.jobs.Grid.Kind;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Efficiency;
import org.corehours.usage.Totals;

/** The table of jobs, and the totals under it. */
final class JobTable {

    private final CountingRules rules;
    private final List<JobLine> lines = new ArrayList<>();
    private final List<CountedRun> tasks = new ArrayList<>();
    private final Totals total = new Totals();
    private final Map<String, Long> states = new TreeMap<>();
    private final Map<Unmeasured, Long> unmeasured = new EnumMap<>(Unmeasured.class);

    JobTable(CountingRules rules) {
        this.rules = rules;
    }

    void add(CountedRun counted) {
        if (JobLine.arrayOf(counted.run()).isPresent()) {
            tasks.add(counted);
        } else {
            lines.add(new JobLine(List.of(counted)));
        }
        total.add(counted);
        states.merge(StringUtils.defaultIfEmpty(Cells.state(counted.run()), "with no state on record"), 1L, Long::sum);
        Unmeasured.of(counted, rules).forEach(reason -> unmeasured.merge(reason, 1L, Long::sum));
    }

    boolean isEmpty() {
        return total.jobs() == 0;
    }

    /** Is called once, after the last run. */
    void print(boolean naming, Screen screen, Printer printer) {
        tasks.sort(Comparator.comparingLong(task -> task.run().submit()));
        ReusedIds.separate(
                        tasks,
                        JobTable::arrayOf,
                        task -> task.run().submit(),
                        task -> task.run().finish())
                .forEach(array -> lines.add(new JobLine(array)));
        lines.sort(JobLine.OLDEST_FIRST);
        new Grid<>(fields(naming), lines, screen).print(printer);
        printer.print("\n");
        totals().forEach(sentence -> printer.print(screen.paragraph(sentence)));
    }

    private static ReusedIds.Job arrayOf(CountedRun task) {
        return new ReusedIds.Job(
                task.key().cluster(),
                task.key().netid(),
                JobLine.arrayOf(task.run()).orElseThrow());
    }

    private List<Field<JobLine>> fields(boolean naming) {

        boolean severalClusters =
                lines.stream().map(JobLine::cluster).distinct().count() > 1;
        List<Field<JobLine>> fields = new ArrayList<>();
        fields.add(new Field<>("Job", Kind.LABEL, 19, JobLine::id));
        fields.add(new Field<>("Name", Kind.TEXT, 8, line -> line.longest().name()));
        if (naming) {
            fields.add(new Field<>("User", Kind.NAME, 17, JobLine::user));
        }
        fields.add(new Field<>("Cluster", Kind.NAME, severalClusters ? 9 : 0, JobLine::cluster));
        fields.add(new Field<>("Account", Kind.NAME, 1, JobLine::account));
        fields.add(new Field<>("Partition", Kind.NAME, 2, JobLine::partition));
        fields.add(new Field<>("Started", Kind.LABEL, 6, this::started));
        fields.add(new Field<>("State", Kind.NAME, 18, JobLine::state, JobLine::stateInk));
        fields.add(new Field<>("Wait", Kind.FIGURE, 10, line -> Cells.duration(line.longestWait())));
        fields.add(new Field<>(
                "Time", Kind.FIGURE, 16, line -> Cells.duration(line.longest().elapsed())));
        fields.add(new Field<>(
                "Limit",
                Kind.FIGURE,
                11,
                line -> line.longest().limit() > 0
                        ? Cells.duration(line.longest().limit())
                        : Cells.UNKNOWN));
        fields.add(new Field<>("Used", Kind.FIGURE, 3, line -> Cells.limitUsed(line.longest())));
        fields.add(new Field<>(
                "CPU-h",
                Kind.FIGURE,
                5,
                line -> HOURS.tenthsBelow10(line.totals().amounts().cpu())));
        if (anyHeldGpus()) {
            fields.add(new Field<>(
                    "GPU-h",
                    Kind.FIGURE,
                    4,
                    line -> line.heldGpus()
                            ? HOURS.tenthsBelow10(line.totals().amounts().gpu())
                            : ""));
        }
        fields.add(new Field<>(
                "CPU", Kind.FIGURE, 15, line -> Cells.percent(line.totals().cpu())));
        if (anyHeldGpus()) {
            fields.add(new Field<>(
                    "GPU",
                    Kind.FIGURE,
                    14,
                    line -> line.heldGpus() ? Cells.percent(line.totals().gpu()) : ""));
        }
        fields.add(new Field<>(
                "Mem", Kind.FIGURE, 13, line -> Cells.percent(line.totals().memory())));
        return fields;
    }

    private String started(JobLine line) {
        ZonedDateTime start = Instant.ofEpochSecond(line.started()).atZone(rules.zone());
        return rules.period().months() > 6 ? DATES.time(start) : DATES.timeWithoutYear(start);
    }

    private boolean anyHeldGpus() {
        return lines.stream().anyMatch(JobLine::heldGpus);
    }

    private List<String> totals() {
        List<String> sentences = new ArrayList<>();
        sentences.add("Total: " + NUMBERS.grouped(total.jobs()) + (total.jobs() == 1 ? " run (" : " runs (")
                + listCounts(states) + ").");
        sentences.add(hoursSentence("CPU", total.amounts().cpu(), total.measuredCpuSeconds(), total.cpu()));
        if (anyHeldGpus()) {
            sentences.add(hoursSentence("GPU", total.amounts().gpu(), total.measuredGpuSeconds(), total.gpu()));
        }
        if (total.memory().isMeasured()) {
            sentences.add("Memory: " + Cells.percent(total.memory()) + " used at the peak, where measured.");
        }
        if (!unmeasured.isEmpty()) {
            sentences.add("Not measured (" + Cells.UNKNOWN + "): " + listCounts(unmeasured) + ".");
        }
        if (lines.stream().anyMatch(JobLine::isArray)) {
            sentences.add("An array (_*) shows its commonest bad state, its longest wait and its longest run.");
        }
        return sentences;
    }

    private static String hoursSentence(String resource, long seconds, long measured, Efficiency efficiency) {
        String hours = HOURS.tenthsBelow10(seconds) + " " + resource + "-hours";
        if (!efficiency.isMeasured()) {
            return hours + ".";
        }
        return hours + ", " + Cells.percent(efficiency) + " busy"
                + (measured == seconds ? "." : " in the " + HOURS.tenthsBelow10(measured) + " that were measured.");
    }

    /** Writes counts with the largest first, as in {@code 30 COMPLETED, 2 FAILED}. */
    private static <K> String listCounts(Map<K, Long> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<K, Long>comparingByValue().reversed())
                .map(count -> NUMBERS.grouped(count.getValue()) + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }
}
