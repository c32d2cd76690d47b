package org.corehours.records;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.text.Column;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Values;

/** Compares the ids that people type with those that sacct prints. */
public final class JobIds {
    private static final Pattern TASK_RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

    /** A SLUID is an s and 64 bits in Crockford's base 32, which lacks the letter U. */
    private static final Pattern SLUID = Pattern.compile("(?i)s[0-9A-FILO][0-9A-TV-Z]{12}");

    private JobIds() {}

    /** Returns a typed SLUID as sacct prints it. The result is empty for any other text. */
    public static Optional<String> asSluid(String typed) {
        return SLUID.matcher(typed).matches()
                ? Optional.of("s" + StringUtils.replaceChars(typed.substring(1).toUpperCase(Locale.ROOT), "OIL", "011"))
                : Optional.empty();
    }

    /** Returns 12 for the job {@code 12}, the task {@code 12_3} and the component {@code 12+1}. */
    public static String whole(String id) {
        return StringUtils.substringBefore(StringUtils.substringBefore(id, '_'), '+');
    }

    /** Whether a typed id means this record. A task also has a number of its own, which is its JobIDRaw. */
    public static boolean means(String typed, RawRecord record) {
        String id = record.id();
        return typed.equals(id)
                || typed.equals(whole(id))
                || typed.equals(record.get(Column.JOB_ID_RAW))
                || typed.equals(record.get(Column.SLUID))
                || typed.equals(record.get(Column.ORIGINAL_SLUID))
                || (typed.contains("_")
                        && whole(typed).equals(whole(id))
                        && taskRanges(id)
                                .anyMatch(
                                        range -> range.holds(Long.parseLong(StringUtils.substringAfter(typed, '_')))));
    }

    /** Counts the tasks of a record. Tasks that have not started share one, such as {@code 12_[3-9:2,20%4]}. */
    public static long tasks(String id) {
        return Math.max(
                1,
                taskRanges(id)
                        .mapToLong(range -> (range.last - range.first) / range.stride + 1)
                        .sum());
    }

    private record Range(long first, long last, long stride) {
        boolean holds(long task) {
            return first <= task && task <= last && (task - first) % stride == 0;
        }
    }

    private static Stream<Range> taskRanges(String id) {
        String list = StringUtils.substringBefore(StringUtils.substringAfter(id, "_["), '%');
        return TASK_RANGE
                .matcher(Values.isCutJobId(id) ? list.substring(0, list.lastIndexOf(',') + 1) : list)
                .results()
                .map(range -> new Range(
                        Long.parseLong(range.group(1)),
                        Long.parseLong(Objects.requireNonNullElse(range.group(2), range.group(1))),
                        Long.parseLong(Objects.requireNonNullElse(range.group(3), "1"))));
    }
}
