package org.corehours.records.text;

import java.time.ZoneOffset;
import java.util.regex.Pattern;

/**
 * Describes what a column's values look like. Shapes are used to find the columns when free text holds the delimiter.
 */
enum ValueShape {
    JOB_ID,
    /** A count that sacct always fills in. */
    COUNT,
    OPTIONAL_COUNT,
    /** Negative numbers fit this shape, so that they can be rejected later with a better message. */
    SECONDS,
    DURATION,
    SIZE,
    TIME,
    STATE,
    EXIT_CODE,
    TRES,
    NAME,
    /** Names joined by commas. */
    NAMES,
    /** The empty field that follows the trailing delimiter of {@code sacct -p}. */
    EMPTY,
    ANY,
    /** Free text that may hold the delimiter. */
    REMARK,
    /** Free text that may hold the delimiter and line breaks. */
    TEXT;

    private static final Pattern STATES = Pattern.compile("([A-Z_]+( by -?\\d+)?\\+?)?");
    private static final Pattern EXIT_CODES = Pattern.compile("(\\d+:\\d+)?");

    boolean fits(String value) {
        return switch (this) {
            case JOB_ID -> Values.isJobId(value);
            case COUNT -> Values.count(value) >= 0;
            case OPTIONAL_COUNT -> Values.count(value) != Values.UNREADABLE;
            case SECONDS -> Values.whole(value.startsWith("-") ? value.substring(1) : value) != Values.UNREADABLE;
            case DURATION -> Values.millis(value) != Values.UNREADABLE;
            case SIZE -> Values.size(value) != Values.UNREADABLE;
            case TIME -> !Moment.parse(value, ZoneOffset.UTC).isUnreadable() || DateOrder.fits(value);
            case STATE -> STATES.matcher(value).matches();
            case EXIT_CODE -> EXIT_CODES.matcher(value).matches();
            case TRES -> value.isEmpty() || (value.indexOf('=') > 0 && value.indexOf(' ') < 0);
            case NAME, NAMES -> value.indexOf(' ') < 0 || value.equals("None assigned");
            case EMPTY -> value.isEmpty();
            case ANY, REMARK, TEXT -> true;
        };
    }

    boolean holdsCommas() {
        return this == TRES || this == NAMES;
    }

    /** Whether a value of this shape shows that a line is a record, because arbitrary text would not fit the shape. */
    boolean isTelling() {
        return this == JOB_ID || this == COUNT;
    }
}
