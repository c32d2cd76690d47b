package org.corehours.usage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** A period cut into consecutive stretches, over which runs are spread. */
public final class Timeline {
    /** Receives the amounts that a run held during one stretch. */
    public interface Sink {
        void add(int stretch, Run.Part part);
    }

    private final long[] edges;
    private final Counting counting;

    /** The first and last stretch may reach beyond the period, and are cut to it. */
    public Timeline(CountingRules rules, List<Period> stretches) {
        long end = rules.period().endSecond(rules.zone());
        this.edges = LongStream.concat(
                        LongStream.of(rules.period().startSecond(rules.zone())),
                        stretches.stream().mapToLong(stretch -> Math.min(end, stretch.endSecond(rules.zone()))))
                .toArray();
        this.counting = rules.counting();
    }

    public int size() {
        return edges.length - 1;
    }

    boolean holds(long second) {
        return edges[0] <= second && second < edges[size()];
    }

    /**
     * Returns the index of the stretch that holds this second: -1 before the first, and {@link #size} after the last.
     */
    int stretchOf(long second) {
        int found = Arrays.binarySearch(edges, second);
        return found >= 0 ? found : -found - 2;
    }

    /** When whole jobs are counted, all of a run goes into the first stretch that it touches. */
    public int spread(CountedRun counted, Sink sink) {
        Run run = counted.run();
        int first = stretchOf(run.start());
        // Most runs lie in one stretch, and have been clipped already.
        if (first >= 0 && first < size() && run.finish() <= edges[first + 1]) {
            sink.add(first, counted.part());
            return first;
        }
        int firstTouched = -1;
        for (int at = Math.max(0, first); at < size() && edges[at] <= run.finish(); at++) {
            if (run.touches(edges[at], edges[at + 1])) {
                if (counting == Counting.WHOLE_JOBS) {
                    sink.add(at, run.whole());
                    return at;
                }
                sink.add(at, run.partIn(edges[at], edges[at + 1]));
                firstTouched = firstTouched < 0 ? at : firstTouched;
            }
        }
        return firstTouched;
    }
}
