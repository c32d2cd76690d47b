package org.corehours.records.text;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;

/** A time in epoch seconds. A local time in the repeated hour of a clock change has two possible values. */
public record Moment(long earlier, long later) {
    static final Moment ABSENT = new Moment(Values.ABSENT, Values.ABSENT);
    static final Moment UNREADABLE = new Moment(Values.UNREADABLE, Values.UNREADABLE);

    private static final long YEAR_3000 = 32_503_680_000L;
    private static final int MINUTES_END = "2026-03-02T10:00".length();

    /**
     * Parses epoch seconds, an ISO time with or without an offset, or a form that {@link Spreadsheet#isoTime} reads.
     */
    public static Moment parse(String text, ZoneId zone) {
        Moment moment =
                text.length() < MINUTES_END - 1 || text.charAt(4) != '-' ? parseEpoch(text) : tryIso(text, zone);
        return moment.isUnreadable() && text.indexOf(':') > 0
                ? Spreadsheet.isoTime(text).map(iso -> tryIso(iso, zone)).orElse(UNREADABLE)
                : moment;
    }

    private static Moment parseEpoch(String text) {
        long epoch = Values.whole(text);
        return epoch == 0 || epoch == Values.ABSENT ? ABSENT : of(epoch, epoch);
    }

    /** Parses an ISO time. A spreadsheet may have written a space for the T, and 9 for 09. */
    private static Moment tryIso(String text, ZoneId zone) {
        try {
            return parseIso(text.charAt(12) == ':' ? text.substring(0, 11) + '0' + text.substring(11) : text, zone);
        } catch (DateTimeException e) {
            return UNREADABLE;
        }
    }

    private static Moment parseIso(String text, ZoneId zone) {
        if (text.length() < MINUTES_END
                || text.charAt(7) != '-'
                || "Tt ".indexOf(text.charAt(10)) < 0
                || text.charAt(13) != ':') {
            return UNREADABLE;
        }
        boolean hasSeconds = text.startsWith(":", MINUTES_END);
        LocalDateTime local = LocalDateTime.of(
                part(text, 0, 4),
                part(text, 5, 7),
                part(text, 8, 10),
                part(text, 11, 13),
                part(text, 14, 16),
                hasSeconds ? part(text, 17, 19) : 0);
        int end = hasSeconds ? MINUTES_END + 3 : MINUTES_END;
        end = text.startsWith(".", end) ? Values.endOfDigits(text, end + 1) : end;
        if (end < text.length()) {
            return at(local, ZoneOffset.of(text.substring(end).strip().toUpperCase(Locale.ROOT)));
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        if (change == null || change.isGap()) {
            return at(local, zone.getRules().getOffset(local));
        }
        return of(local.toEpochSecond(change.getOffsetBefore()), local.toEpochSecond(change.getOffsetAfter()));
    }

    private static int part(String text, int from, int to) {
        return (int) Values.digits(text, from, to);
    }

    private static Moment at(LocalDateTime local, ZoneOffset offset) {
        return of(local.toEpochSecond(offset), local.toEpochSecond(offset));
    }

    private static Moment of(long earlier, long later) {
        return earlier == 0 ? ABSENT : earlier > 0 && later < YEAR_3000 ? new Moment(earlier, later) : UNREADABLE;
    }

    public boolean isKnown() {
        return earlier > 0;
    }

    public boolean isUnreadable() {
        return earlier == Values.UNREADABLE;
    }

    /** Returns the earlier value, unless it is before {@code time}. In that case it returns the later value. */
    public long firstFrom(long time) {
        return earlier >= time ? earlier : later;
    }

    public long nearest(long time) {
        return Math.abs(later - time) < Math.abs(earlier - time) ? later : earlier;
    }
}
