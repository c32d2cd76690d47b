package org.corehours.records;

import java.time.ZoneId;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.JobParser.Unreadable;
import org.corehours.records.text.Column;
import org.corehours.records.text.Moment;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Values;

/** When a run began and ended, in epoch seconds, and for how many seconds it ran without being suspended. */
record Span(long start, long finish, long elapsed) {
    /**
     * If a time lies in the repeated hour of a clock change, the reading that agrees with Elapsed and Submit is used.
     */
    static Span of(RawRecord job, Moment start, Moment submit, ZoneId zone) throws Unreadable {
        Moment end = Moment.parse(job.get(Column.END), zone);
        long suspended = Math.min(Values.LONGEST_RUN, Math.max(0, Values.seconds(job.get(Column.SUSPENDED))));
        long elapsed = elapsedOf(job);
        long from = start.firstFrom(submit.earlier() > start.later() ? 0 : submit.earlier());
        if (elapsed == Values.ABSENT) {
            long to = end.firstFrom(from);
            if (!end.isKnown() || to < from || to - from > Values.LONGEST_RUN) {
                throw new Unreadable("End", job.get(Column.END), "gives no duration, and there is no Elapsed");
            }
            return new Span(from, to, Math.max(0, to - from - suspended));
        }
        long length = elapsed + suspended;
        if (end.isKnown()) {
            if (end.earlier() - start.later() > 2 * length + 60 && isInTwoParts(job)) {
                throw new Unreadable(
                        "Elapsed", job.get(Column.ELAPSED), "has lost its seconds, going by Start and End");
            }
            long other = start.earlier() + start.later() - from;
            from = Math.abs(end.nearest(other + length) - other - length)
                            < Math.abs(end.nearest(from + length) - from - length)
                    ? other
                    : from;
            long to = end.nearest(from + length);
            if (to > from && to - from <= 2 * Values.LONGEST_RUN) {
                return new Span(from, to, elapsed);
            }
        }
        return new Span(from, from + length, elapsed);
    }

    /** sacct writes hours, minutes and seconds, and a spreadsheet may keep only the first two. */
    private static boolean isInTwoParts(RawRecord job) {
        return Values.isAbsent(job.get(Column.ELAPSED_RAW))
                && StringUtils.countMatches(job.get(Column.ELAPSED), ':') == 1;
    }

    private static long elapsedOf(RawRecord job) throws Unreadable {
        String raw = job.get(Column.ELAPSED_RAW);
        boolean inSeconds = !Values.isAbsent(raw);
        String text = inSeconds ? raw : job.get(Column.ELAPSED);
        long elapsed = inSeconds ? Values.whole(text) : Values.seconds(text);
        if (elapsed == Values.UNREADABLE || elapsed > Values.LONGEST_RUN) {
            throw new Unreadable(
                    inSeconds ? "ElapsedRaw" : "Elapsed",
                    text,
                    "is not a duration from 0 to 5 years, written like " + (inSeconds ? "3600" : "1-02:00:00"));
        }
        return elapsed;
    }
}
