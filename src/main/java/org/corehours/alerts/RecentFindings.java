package org.corehours.alerts;

import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.corehours.findings.CoreThreads;
import org.corehours.findings.Findings;
import org.corehours.findings.Thresholds;
import org.corehours.findings.WasteAccumulator;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;

/** The findings of the last seven days. A job that an earlier alert has named is in none of them. */
final class RecentFindings implements Consumer<CountedRun> {
    private static final int DAYS = 7;
    private static final int QUIET_DAYS = 14;

    private final CountingRules rules;
    private final AlertMemory memory;
    private final LocalDate today;
    private final UsageAccumulator usage;
    private final WasteAccumulator waste;

    /** {@code rules} are those of the runs that will be given, whose period ends with the seven days. */
    RecentFindings(
            CountingRules rules, CoreThreads threads, Thresholds thresholds, AlertMemory memory, LocalDate today) {

        this.rules = rules;
        this.memory = memory;
        this.today = today;
        this.usage = new UsageAccumulator(
                new CountingRules(daysIn(rules.period()), rules.zone(), rules.counting(), rules.clusters()));
        this.waste = new WasteAccumulator(threads, thresholds);
    }

    /** The last days of a period, which the findings are about. */
    static Period daysIn(Period period) {
        return new Period(period.last().minusDays(DAYS - 1L), period.last());
    }

    @Override
    public void accept(CountedRun run) {
        run.within(usage.rules().period(), rules)
                .filter(part -> !memory.wasSentAfter(
                        today.minusMonths(3),
                        Alert.Waste.markOf(
                                run.key().netid(),
                                run.key().cluster(),
                                run.run().id())))
                // Seven days have no latest month in which the waste could have stopped.
                .map(part ->
                        new CountedRun(part.key(), part.run(), part.part(), part.measurement(), part.footprint(), 1))
                .ifPresent(part -> {
                    usage.add(part);
                    waste.add(part);
                });
    }

    /** Call this method once, after the last run. */
    List<Alert> alerts() {
        usage.finish();
        waste.finish();
        return new Findings(usage, waste)
                .all().stream()
                        .<Alert>map(Alert.Waste::new)
                        .filter(alert -> !memory.wasSentAfter(today.minusDays(QUIET_DAYS), alert.mark()))
                        .toList();
    }
}
