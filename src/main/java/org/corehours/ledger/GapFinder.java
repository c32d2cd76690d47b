package org.corehours.ledger;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.usage.Period;

/** Finds the stretches without runs that are too long to be chance. */
final class GapFinder {
    private static final double BUSY_SHARE = 0.9;
    private static final int WEEK = 7;
    private static final int MANY_SHORT_RUNS_A_DAY = 10;
    private static final int LEAST_DAYS_WITH_SHORT_RUNS = 3;

    private final Period period;
    private final int mostDays;
    private final LocalDate today;

    /** If {@code mostDays} is 0, a stretch is a gap only if it contains a whole half month. */
    GapFinder(Period period, int mostDays, LocalDate today) {
        this.today = today;
        this.period = period;
        this.mostDays = mostDays;
    }

    List<Gap> inWholeInput(Activity all) {
        // A stale or truncated export lacks days at an end of the period, so a gap there may be one day shorter.
        return idle(Optional.empty(), all.running)
                .filter(gap ->
                        isLong(gap) || (mostDays > 0 && gap.days().length() == mostDays && isAtAnEnd(gap.days())))
                .toList();
    }

    /**
     * Finds one cluster's gaps. The gaps of the whole input are not returned again, and their days are ignored in
     * deciding whether the cluster is busy.
     */
    List<Gap> in(String cluster, Activity own, List<Gap> ofWholeInput) {
        int briefDays = own.brief.cardinality();
        // If short jobs run every day, only they count, so that long jobs that reach into missing days hide no gap.
        boolean hasManyShortRuns =
                briefDays >= LEAST_DAYS_WITH_SHORT_RUNS && own.briefRuns >= (long) MANY_SHORT_RUNS_A_DAY * briefDays;
        BitSet active = hasManyShortRuns ? own.brief : own.running;
        List<Gap> gaps = idle(Optional.of(cluster), active).filter(this::isLong).toList();
        // If short jobs run on most days, all gaps are left out of the comparison, so that two cannot hide each other.
        boolean ignoreAllGaps = hasManyShortRuns && 2 * briefDays > period.length();
        return gaps.stream()
                .filter(gap ->
                        ofWholeInput.stream().noneMatch(other -> other.days().contains(gap.days())))
                .filter(gap -> {
                    long others = daysOutside(
                            active,
                            Stream.concat(ofWholeInput.stream(), ignoreAllGaps ? gaps.stream() : Stream.of(gap))
                                    .toList());
                    // On a quiet cluster, one long job can cover all the other days, so a gap needs more evidence
                    // there.
                    boolean hasEnoughEvidence =
                            hasManyShortRuns || others > gap.days().length() || (others >= WEEK && own.runs >= others);
                    return hasEnoughEvidence && active.cardinality() >= BUSY_SHARE * (double) others;
                })
                .toList();
    }

    /** A day that is not over is no evidence that the cluster is quiet. */
    private long daysOutside(BitSet active, List<Gap> gaps) {
        return IntStream.range(0, period.length())
                .filter(day -> active.get(day)
                        || (day(day).isBefore(today)
                                && gaps.stream().noneMatch(gap -> gap.days().contains(day(day)))))
                .count();
    }

    private boolean isLong(Gap gap) {
        return mostDays == 0 ? gap.holdsAHalfMonth() : gap.days().length() > mostDays;
    }

    private boolean isAtAnEnd(Period days) {
        return days.first().equals(period.first()) || days.last().equals(period.last());
    }

    /**
     * Extends the gap by the days before it on which no run starts, and the days after it on which no run ends. Those
     * days hold only parts of runs that came with the exports before and after the gap.
     */
    Period withLooseEnds(Gap gap, Activity days) {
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

    int index(LocalDate day) {
        return (int) ChronoUnit.DAYS.between(period.first(), day);
    }
}
