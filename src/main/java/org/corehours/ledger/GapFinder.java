package org.corehours.ledger;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.usage.ClusterDays;
import org.corehours.usage.Period;

/** Finds the stretches without runs that are too long to be chance. */
final class GapFinder {
    private static final double BUSY_SHARE = 0.9;
    private static final int WEEK = 7;
    private static final int LIVELY_RUNS_A_DAY = 10;
    private static final int LIVELY_DAYS = 3;

    private final Period period;
    private final int mostDays;

    /** With {@code mostDays} 0, only what holds a whole half month is a gap. */
    GapFinder(Period period, int mostDays) {
        this.period = period;
        this.mostDays = mostDays;
    }

    List<Gap> inWholeInput(ClusterDays all) {
        // An export that is stale or cut short shows at the ends, so one day fewer counts there.
        return idle(Optional.empty(), all.running)
                .filter(gap ->
                        isLong(gap) || (mostDays > 0 && gap.days().length() == mostDays && isAtAnEnd(gap.days())))
                .toList();
    }

    /** The gaps of the whole input neither count against the cluster being busy, nor are found again. */
    List<Gap> in(String cluster, ClusterDays own, List<Gap> ofWholeInput) {
        int briefDays = own.brief.cardinality();
        // Where short jobs run every day, the long ones that reach into a missing slice must not hide it.
        boolean lively = briefDays >= LIVELY_DAYS && own.briefRuns >= (long) LIVELY_RUNS_A_DAY * briefDays;
        BitSet active = lively ? own.brief : own.running;
        List<Gap> gaps = idle(Optional.of(cluster), active).filter(this::isLong).toList();
        // A lively cluster is judged without all its gaps, so that two do not hide each other.
        boolean together = lively && 2 * briefDays > period.length();
        return gaps.stream()
                .filter(gap ->
                        ofWholeInput.stream().noneMatch(other -> other.days().contains(gap.days())))
                .filter(gap -> {
                    long others = daysBeside(
                            active,
                            Stream.concat(ofWholeInput.stream(), together ? gaps.stream() : Stream.of(gap))
                                    .toList());
                    // A quiet cluster's one job on the 1st is on all of the other days too.
                    boolean evident = lively || others > gap.days().length() || (others >= WEEK && own.runs >= others);
                    return evident && active.cardinality() >= BUSY_SHARE * (double) others;
                })
                .toList();
    }

    private long daysBeside(BitSet active, List<Gap> gaps) {
        return IntStream.range(0, period.length())
                .filter(day -> active.get(day)
                        || gaps.stream().noneMatch(gap -> gap.days().contains(day(day))))
                .count();
    }

    private boolean isLong(Gap gap) {
        return mostDays == 0 ? gap.holdsAHalfMonth() : gap.days().length() > mostDays;
    }

    private boolean isAtAnEnd(Period days) {
        return days.first().equals(period.first()) || days.last().equals(period.last());
    }

    /**
     * The gap with the days beside it that hold only the loose ends of jobs: the export before it has the rest of the
     * jobs that were going when it ended, and the one after it their beginnings.
     */
    Period withLooseEnds(Gap gap, ClusterDays days) {
        int first = index(gap.days().first());
        int last = index(gap.days().last());
        int lastStart = days.starts.previousSetBit(first - 1);
        int firstEnd = days.ends.nextSetBit(last + 1);
        return new Period(day(lastStart + 1), firstEnd < 0 ? period.last() : day(firstEnd - 1));
    }

    private Stream<Gap> idle(Optional<String> cluster, BitSet days) {
        List<Gap> gaps = new ArrayList<>();
        for (int from = days.nextClearBit(0); from < period.length(); ) {
            int next = days.nextSetBit(from);
            int to = next < 0 ? period.length() : next;
            gaps.add(new Gap(cluster, new Period(day(from), day(to - 1))));
            from = days.nextClearBit(to + 1);
        }
        return gaps.stream();
    }

    private LocalDate day(int index) {
        return period.first().plusDays(index);
    }

    private int index(LocalDate day) {
        return (int) ChronoUnit.DAYS.between(period.first(), day);
    }
}
