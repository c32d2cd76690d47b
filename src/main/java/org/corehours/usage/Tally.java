package org.corehours.usage;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The running totals of a period. Its size follows the number of people, not of jobs. */
public final class Tally {
    private static final int COSTLIEST_FAILURES = 10;
    private static final int RUNAWAYS_LISTED = 50;

    private final Rules rules;

    /** The period's edges, with the 1sts and 15ths between them. */
    private final long[] edges;

    private final Map<UsageKey, Ledger> ledgers = new HashMap<>();
    private final Map<String, WorstJobs> failures = new TreeMap<>();
    private final WorstJobs runaways = new WorstJobs(RUNAWAYS_LISTED);
    private long impossible;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    public Tally(Rules rules) {
        this.rules = rules;
        long end = rules.period().endSecond(rules.zone());
        this.edges = LongStream.concat(
                        LongStream.of(rules.period().startSecond(rules.zone())),
                        rules.period().halfMonths().stream()
                                .mapToLong(half -> Math.min(end, half.endSecond(rules.zone()))))
                .toArray();
    }

    public Rules rules() {
        return rules;
    }

    /** Safe to ask from any thread. */
    public boolean concerns(Run run) {
        return run.touches(from(), to());
    }

    /** Adds a run that {@link #concerns} the period. */
    public void add(Run run, @Nullable Measurement measurement) {
        UsageKey raw = run.key();
        ClusterRules.Rule rule = rules.clusters().of(raw.cluster());
        String partition = rule.partition(raw.partition(), run.gpus() > 0);
        UsageKey key = partition.equals(raw.partition())
                ? raw
                : new UsageKey(raw.cluster(), partition, raw.netid(), raw.account());
        Ledger ledger = ledgerOf(key);
        Run.Part part = rules.counting() == Counting.WHOLE_JOBS ? run.whole() : run.partIn(from(), to());
        Measurement measured = usable(run, measurement, rule.hidesGpuEfficiency(key.partition()));
        ledger.totals().add(part, measured);
        ledger.waste().add(run, part, measured, rules.thresholds(), rule.threadsPerCore());
        addToHalves(ledger, run);
        earliest = Math.min(earliest, run.begin());
        latest = Math.max(latest, run.finish());
        double cost = (double) part.cpuSeconds() + Waste.Way.FAILED_GPUS.weight * (double) part.gpuSeconds();
        if (run.ending().isFailure()) {
            failuresOn(run.slurmCluster()).offer(Waste.worst(run, cost, 0, 0));
        }
        if (run.runaway()) {
            runaways.offer(Waste.worst(run, cost, 0, 0));
        }
    }

    private void addToHalves(Ledger ledger, Run run) {
        int found = Arrays.binarySearch(edges, run.start());
        for (int half = Math.max(0, found >= 0 ? found : -found - 2);
                half < edges.length - 1 && edges[half] <= run.finish();
                half++) {
            if (run.touches(edges[half], edges[half + 1])) {
                if (rules.counting() == Counting.WHOLE_JOBS) {
                    ledger.addToHalf(half, run.whole());
                    return;
                }
                ledger.addToHalf(half, run.partIn(edges[half], edges[half + 1]));
            }
        }
    }

    private @Nullable Measurement usable(Run run, @Nullable Measurement measured, boolean hideGpus) {
        if (measured == null || run.elapsed() < Run.SHORTEST_MEASURED) {
            return null;
        }
        // sacct leaves out the steps beyond the window, and sums TotalCPU without them.
        if (measured.fromSteps() && (run.start() < from() || run.finish() > to())) {
            return null;
        }
        if (!measured.isPossible()) {
            impossible++;
            return null;
        }
        return measured.gpu().isMeasured() && (hideGpus || run.gpus() == 0)
                ? new Measurement(
                        measured.cpu(),
                        Measurement.Use.NOT_MEASURED,
                        measured.memory(),
                        measured.peakNodeBytes(),
                        0,
                        measured.fromSteps())
                : measured;
    }

    /** Makes one person of {@code Ada} and {@code ada}. Call it after the last run. */
    public void unifySpellings() {
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ledgers.keySet()
                .forEach(key -> spellings.merge(key.netid(), key.netid(), (a, b) -> a.compareTo(b) > 0 ? a : b));
        for (UsageKey key : List.copyOf(ledgers.keySet())) {
            String netid = spellings.getOrDefault(key.netid(), key.netid());
            if (!netid.equals(key.netid())) {
                ledgerOf(new UsageKey(key.cluster(), key.partition(), netid, key.account()))
                        .add(requireNonNull(ledgers.remove(key)));
            }
        }
    }

    private Ledger ledgerOf(UsageKey key) {
        Ledger ledger = ledgers.get(key);
        if (ledger == null) {
            ledger = new Ledger(edges.length - 1);
            ledgers.put(key.interned(), ledger);
        }
        return ledger;
    }

    private WorstJobs failuresOn(String cluster) {
        return failures.computeIfAbsent(cluster, absent -> new WorstJobs(COSTLIEST_FAILURES));
    }

    private long from() {
        return edges[0];
    }

    private long to() {
        return edges[edges.length - 1];
    }

    Map<UsageKey, Ledger> ledgers() {
        return ledgers;
    }

    public Set<UsageKey> keys() {
        return Collections.unmodifiableSet(ledgers.keySet());
    }

    /** Whether these are the seconds that went into the half months, for which each run was clipped separately. */
    public boolean addsUpTo(Totals totals) {
        long cpu = 0;
        long gpu = 0;
        for (Map.Entry<UsageKey, Ledger> entry : ledgers.entrySet()) {
            for (int half = 0; half < edges.length - 1; half++) {
                HistoryRow row = entry.getValue().half(half, entry.getKey(), Optional.empty());
                cpu += row.cpuSeconds();
                gpu += row.gpuSeconds();
            }
        }
        return cpu == totals.cpuSeconds() && gpu == totals.gpuSeconds();
    }

    public SortedSet<String> netids() {
        return ledgers.keySet().stream().map(UsageKey::netid).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The usage in one of the period's {@link Period#halfMonths}. */
    public List<HistoryRow> history(Period half, Roster roster) {
        int index = rules.period().halfMonths().indexOf(half);
        return ledgers.entrySet().stream()
                .map(entry -> entry.getValue().half(index, entry.getKey(), roster.sponsorOf(entry.getKey())))
                .filter(row -> row.jobs() > 0)
                .toList();
    }

    /** By {@link Run#slurmCluster}. */
    public Map<String, List<WorstJob>> costliestFailures() {
        Map<String, List<WorstJob>> byCluster = new TreeMap<>();
        failures.forEach((cluster, worst) -> byCluster.put(cluster, worst.list()));
        return byCluster;
    }

    public List<WorstJob> runaways() {
        return runaways.list();
    }

    /** How many runs were measured as using more than they held, or less than nothing. */
    public long impossibleMeasurements() {
        return impossible;
    }

    public boolean hasRunInFirstDays(int days) {
        return earliest
                < rules.period()
                        .first()
                        .plusDays(days)
                        .atStartOfDay(rules.zone())
                        .toEpochSecond();
    }

    public boolean hasRunInLastDays(int days) {
        return latest
                > rules.period()
                        .dayAfter()
                        .minusDays(days)
                        .atStartOfDay(rules.zone())
                        .toEpochSecond();
    }

    /** A checkpoint, which only the same release reads back. */
    public void write(DataOutput out) throws IOException {
        out.writeLong(impossible);
        out.writeLong(earliest);
        out.writeLong(latest);
        runaways.write(out);
        out.writeInt(failures.size());
        for (Map.Entry<String, WorstJobs> entry : failures.entrySet()) {
            out.writeUTF(entry.getKey());
            entry.getValue().write(out);
        }
        out.writeInt(ledgers.size());
        for (Map.Entry<UsageKey, Ledger> entry : ledgers.entrySet()) {
            UsageKey key = entry.getKey();
            for (String name : List.of(key.cluster(), key.partition(), key.netid(), key.account())) {
                out.writeUTF(name);
            }
            entry.getValue().write(out);
        }
    }

    /** Fills an empty tally from a checkpoint. */
    public void read(DataInput in) throws IOException {
        impossible = in.readLong();
        earliest = in.readLong();
        latest = in.readLong();
        runaways.read(in);
        for (int left = in.readInt(); left > 0; left--) {
            failuresOn(in.readUTF()).read(in);
        }
        for (int left = in.readInt(); left > 0; left--) {
            ledgerOf(new UsageKey(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF()))
                    .read(in);
        }
    }
}
