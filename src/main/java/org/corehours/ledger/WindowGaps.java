package org.corehours.ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.DayActivity;
import org.corehours.usage.Period;

/** The gaps in some days in a row, going by the stored runs together with the input. */
final class WindowGaps {

    private final GapFinder finder;
    private final Activity all = new Activity();
    private final Map<String, Activity> clusters = new TreeMap<>();
    private final List<Gap> gaps;

    WindowGaps(Period window, Map<Period, SortedMap<String, ClusterSums>> sums, LedgerRules rules) {
        int index = 0;
        for (LocalDate day : window.days().toList()) {
            int at = index++;
            sums.getOrDefault(Period.halfMonthOf(day), Collections.emptySortedMap())
                    .forEach((cluster, own) -> {
                        DayActivity activity = own.activity().get(HalfMonth.indexOf(day));
                        if (activity.running()) {
                            clusters.computeIfAbsent(cluster, absent -> new Activity())
                                    .add(at, activity);
                            all.add(at, activity);
                        }
                    });
        }
        this.finder = new GapFinder(window, rules.mostGapDays(), rules.today());
        List<Gap> ofAll = finder.inWholeInput(all);
        this.gaps = new ArrayList<>(ofAll);
        clusters.forEach((cluster, own) -> gaps.addAll(finder.in(cluster, own, ofAll)));
    }

    List<Gap> gaps() {
        return gaps;
    }

    /** The days of the gap, and the days beside it that have only parts of long runs. */
    Period withLooseEnds(Gap gap) {
        return finder.withLooseEnds(gap, activityOf(gap));
    }

    /** Whether the gap's cluster has no run before it in the window, and no long run that reaches into it. */
    boolean precedesAllRuns(Gap gap) {
        return activityOf(gap).running.previousSetBit(finder.index(gap.days().first())) < 0;
    }

    boolean followsAllRuns(Gap gap) {
        return activityOf(gap).starts.nextSetBit(finder.index(gap.days().last()) + 1) < 0;
    }

    private Activity activityOf(Gap gap) {
        return gap.cluster().map(clusters::get).orElse(all);
    }
}
