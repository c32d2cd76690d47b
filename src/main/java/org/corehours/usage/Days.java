package org.corehours.usage;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Some days of a time zone, which need not follow each other. */
public final class Days {

    private final List<Period> stretches;

    /** The first second of each stretch, and the first second after it. */
    private final long[] edges;

    public Days(Stream<LocalDate> days, ZoneId zone) {
        this.stretches = Period.joined(days.distinct().sorted());
        this.edges = stretches.stream()
                .flatMapToLong(each -> LongStream.of(each.startSecond(zone), each.endSecond(zone)))
                .toArray();
    }

    public static final Days NONE = new Days(Stream.empty(), ZoneOffset.UTC);

    public static Days of(Period period, ZoneId zone) {
        return new Days(period.days(), zone);
    }

    /** The days that follow each other, in order. */
    public List<Period> stretches() {
        return stretches;
    }

    public Stream<LocalDate> stream() {
        return stretches.stream().flatMap(Period::days);
    }

    public boolean contains(LocalDate day) {
        return stretches.stream().anyMatch(each -> each.contains(day));
    }

    /** Whether every second of {@code [from, to)} lies in these days. */
    public boolean enclose(long from, long to) {
        return IntStream.range(0, stretches.size()).anyMatch(at -> edges[2 * at] <= from && to <= edges[2 * at + 1]);
    }

    /** Whether some second of {@code [from, to)} lies in these days. */
    public boolean touches(long from, long to) {
        for (int at = 0; at < edges.length; at += 2) {
            if (from < edges[at + 1] && to > edges[at]) {
                return true;
            }
        }
        return false;
    }
}
