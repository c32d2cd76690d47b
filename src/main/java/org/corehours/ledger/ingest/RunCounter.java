package org.corehours.ledger.ingest;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.corehours.records.store.Observation;
import org.corehours.records.store.RunRecord;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Run;
import org.corehours.usage.RunNormaliser;

/** Turns records into runs as they count in one period. Several threads may use it at once. */
final class RunCounter {

    private final CountingRules rules;
    private final RunNormaliser normaliser;
    private final LongAdder impossible = new LongAdder();

    RunCounter(CountingRules rules) {
        this.rules = rules;
        this.normaliser = new RunNormaliser(rules);
    }

    /** Leaves out the runs that do not touch the period. */
    List<CountedRun> inPeriod(List<RunRecord> records) {
        List<CountedRun> counted = new ArrayList<>();
        for (RunRecord record : records) {
            Run run = record.toRun(rules.clusters());
            if (normaliser.concerns(run)) {
                counted.add(count(record, run));
            }
        }
        return counted;
    }

    /** The runaway jobs that were still going in the period, but have no hours in it. */
    Stream<CountedRun> spentRunaways(List<RunRecord> records) {
        long from = rules.period().startSecond(rules.zone());
        return records.stream()
                .filter(record -> record.times().isOpen()
                        && record.times().until() <= from
                        && record.times().finish() > from)
                .map(record -> count(record, record.toRun(rules.clusters())));
    }

    private CountedRun count(RunRecord record, Run run) {
        Observation seen = Observation.of(record, run);
        if (normaliser.isImpossible(run, seen.measurement())) {
            impossible.increment();
        }
        return normaliser.normalise(run, seen.measurement(), seen.footprint());
    }

    /** How many of the runs so far have used more than they held, or a negative amount. */
    long impossible() {
        return impossible.sum();
    }
}
