package org.corehours.jobs;

import java.util.ArrayList;
import java.util.List;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.EndState;
import org.corehours.usage.Measurement;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** The reasons why a run has no efficiency, as far as its record shows them. */
enum Unmeasured {
    TOO_SHORT("shorter than " + Run.SHORTEST_MEASURED / 60 + " minutes"),
    RUNNING("still running"),
    CROSSES_EDGE("partly outside the period"),
    NO_FIGURES("no usable figures on record"),
    DOUBTFUL("figures incomplete or impossible"),
    NO_CPU("no CPU figure"),
    NO_GPU("no GPU figure from Jobstats"),
    GPU_HIDDEN("GPU efficiency hidden by the site"),
    NO_MEMORY("no memory figure");

    private final String words;

    Unmeasured(String words) {
        this.words = words;
    }

    /** Returns no reasons if the run has every efficiency that applies to it. */
    static List<Unmeasured> of(CountedRun counted, CountingRules rules) {
        Measurement measured = counted.measurement();
        if (measured == null) {
            return List.of(reasonForNoMeasurement(counted, rules));
        }
        List<Unmeasured> reasons = new ArrayList<>();
        if (!measured.cpu().isMeasured()) {
            reasons.add(NO_CPU);
        }
        if (counted.run().gpus() > 0 && !measured.gpu().isMeasured()) {
            UsageKey key = counted.key();
            reasons.add(rules.clusters().of(key.cluster()).hidesGpuEfficiency(key.partition()) ? GPU_HIDDEN : NO_GPU);
        }
        if (!measured.memory().isMeasured()) {
            reasons.add(NO_MEMORY);
        }
        return reasons;
    }

    private static Unmeasured reasonForNoMeasurement(CountedRun counted, CountingRules rules) {
        Run run = counted.run();
        if (run.endState() == EndState.RUNNING) {
            return RUNNING;
        }
        if (run.elapsed() < Run.SHORTEST_MEASURED) {
            return TOO_SHORT;
        }
        if (run.start() < rules.period().startSecond(rules.zone())
                || run.finish() > rules.period().endSecond(rules.zone())) {
            return CROSSES_EDGE;
        }
        return counted.footprint().peakNodeBytes() > 0 ? DOUBTFUL : NO_FIGURES;
    }

    @Override
    public String toString() {
        return words;
    }
}
