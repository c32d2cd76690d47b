package org.corehours.energy;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.EndState;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Run;
import org.corehours.usage.RunCollector;
import org.corehours.usage.Timeline;
import org.corehours.usage.UsageKey;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the energy that the hardware drew for each key's runs, in each half month.
 *
 * <p>Slurm's reading is right only if the job had whole nodes, and slurm.conf has {@code PrologFlags=Contain}. The plugin
 * {@code rapl} measures only CPUs and memory, and the plugin {@code gpu} only GPUs. A record shows none of this, so a reading
 * is used only under a rule that is metered.
 */
public final class EnergyCollector implements RunCollector {
    /** A node that runs a job draws a mean power between these. A reading outside them is a fault of the meter. */
    private static final double LEAST_NODE_WATTS = 20;

    private static final double MOST_NODE_WATTS = 20_000;
    private static final double BYTES_PER_GB = 1 << 30;

    /** One key's rule, and its sums in each half month. The sums are whole numbers, so their order does not matter. */
    private static final class Sums {
        final @Nullable PowerRule rule;
        final double[] millijoules;
        final double[] meteredMillijoules;
        final boolean[] partial;

        Sums(@Nullable PowerRule rule, int halves) {
            this.rule = rule;
            this.millijoules = new double[halves];
            this.meteredMillijoules = new double[halves];
            this.partial = new boolean[halves];
        }
    }

    private final CountingRules counting;
    private final List<PowerRule> rules;
    private final Timeline halves;
    private final Map<UsageKey, Sums> sums = new HashMap<>();
    private final SortedSet<String> warnings = new TreeSet<>();

    /** A site that does not set {@code energy} has no rules, and nothing is then added up. */
    public EnergyCollector(CountingRules counting, List<PowerRule> rules) {
        this.counting = counting;
        this.rules = List.copyOf(rules);
        this.halves = new Timeline(counting, counting.period().halfMonths());
    }

    @Override
    public void add(CountedRun counted) {
        if (rules.isEmpty()) {
            return;
        }
        Sums own = sumsOf(counted.key());
        Run run = counted.run();
        halves.spread(counted, (half, part) -> {
            if (own.rule != null && own.rule.metered() && hasPlausibleReading(run)) {
                double millijoules = Math.rint(1000 * (double) run.placement().joules() * part.share());
                own.millijoules[half] += millijoules;
                own.meteredMillijoules[half] += millijoules;
            } else if (!part.amounts().isNothing()) {
                estimate(counted, part, own, half);
            }
        });
    }

    private Sums sumsOf(UsageKey key) {
        Sums own = sums.get(key);
        if (own == null) {
            own = new Sums(PowerRule.firstFor(key, rules, counting.clusters()).orElse(null), halves.size());
            sums.put(key.interned(), own);
        }
        return own;
    }

    /** The joules of a run that has not ended, or whose job went on at another size, are not known to be its own. */
    private static boolean hasPlausibleReading(Run run) {
        double watts = (double) run.placement().joules() / (double) (run.finish() - run.start()) / (double) run.nodes();
        return run.endState() != EndState.RUNNING
                && run.endState() != EndState.RESIZED
                && watts >= LEAST_NODE_WATTS
                && watts <= MOST_NODE_WATTS;
    }

    private void estimate(CountedRun counted, Run.Part part, Sums own, int half) {
        Run run = counted.run();
        Consumer<String> unknown = what -> {
            own.partial[half] = true;
            warn("no rule gives the watts of " + what, counted.key(), "their energy is not known");
        };
        PowerRule rule = own.rule;
        if (rule == null) {
            unknown.accept("the jobs");
            return;
        }

        // A suspended job gives up its CPUs, and keeps its GPUs and its memory.
        double seconds = part.share() * (double) (run.finish() - run.start());
        double gb = counted.footprint().heldNodeBytes() * (double) run.nodes() / BYTES_PER_GB;
        double joules =
                gb * seconds * rule.gb() + (double) part.amounts().cpu() * Objects.requireNonNullElse(rule.cpu(), 0.0);
        if (rule.cpu() == null) {
            unknown.accept("the CPUs");
        }
        for (Map.Entry<String, Long> model : run.gpuModels().entrySet()) {
            Optional<Double> watts = rule.wattsOf(model.getKey());
            joules += (double) model.getValue() * seconds * watts.orElse(0.0);
            if (watts.isEmpty()) {
                unknown.accept(model.getKey().isEmpty() ? "the GPUs" : "the " + model.getKey() + " GPUs");
            }
        }
        if (run.gpus() == 0 && run.sharedGpus().any()) {
            unknown.accept("GPU shards and MPS");
        }
        if (gb == 0 && rule.gb() > 0) {
            own.partial[half] = true;
            warn(
                    "the export records no memory for some jobs",
                    counted.key(),
                    "their energy is not known; if Slurm allocates no memory there, set gb: 0 and include its watts in cpu");
        }
        own.millijoules[half] += Math.rint(1000 * joules);
    }

    private void warn(String cause, UsageKey key, String effect) {
        warnings.add("energy: " + cause + " in " + key.partition() + " on " + key.cluster() + ", so " + effect);
    }

    public Collection<String> warnings() {
        return warnings;
    }

    /** Returns the draw for a row that the input has in the half month with this index in the period. */
    RecordedEnergy drawOf(HistoryRow row, int half, Factors factors) {
        Sums own = requireNonNull(sums.get(row.key()));
        return new RecordedEnergy(
                row.key(),
                row.amounts().cpu(),
                row.amounts().gpu(),
                own.millijoules[half],
                own.meteredMillijoules[half],
                !own.partial[half],
                factors);
    }
}
