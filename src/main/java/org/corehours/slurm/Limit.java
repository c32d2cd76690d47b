package org.corehours.slurm;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.corehours.records.text.Tres;

/**
 * One limit that is set in Slurm's controller.
 *
 * @param holder what has the limit, such as {@code the account chem}
 * @param key scontrol's name for it, such as {@code GrpTRESMins}
 * @param tres what it limits, such as {@code cpu}; it is empty for a limit on jobs or on time
 * @param used is negative if Slurm does not count it
 * @param setAside the minutes that the running jobs may still use; it is negative unless the key is {@code GrpTRESMins}
 */
public record Limit(String holder, String key, String tres, long most, long used, long setAside) {
    static final String ACCOUNT = "the account ";
    static final String QOS = "the QOS ";
    private static final Pattern VALUE = Pattern.compile("(?:([^=]+)=)?(\\d{1,18})(?:\\((\\d{1,18})[.\\d]*\\))?");

    /** Reads words such as {@code GrpJobs=4(2)} and {@code GrpTRES=cpu=8(2),mem=N(0)}, where N means no limit. */
    static Stream<Limit> in(String text, String holder) {
        return Stream.of(StringUtils.split(text))
                .flatMap(word -> Stream.of(StringUtils.split(StringUtils.substringAfter(word, '='), ','))
                        .map(VALUE::matcher)
                        .filter(Matcher::matches)
                        .map(value -> of(holder, StringUtils.substringBefore(word, '='), value, text)));
    }

    private static Limit of(String holder, String key, Matcher value, String text) {
        String tres = Objects.toString(value.group(1), "");
        String running = key.equals("GrpTRESMins") && !tres.isEmpty()
                ? Tres.valueOf(tres, Controller.field(text, "GrpTRESRunMins"))
                : "";
        return new Limit(
                holder,
                key,
                tres,
                Long.parseLong(value.group(2)),
                NumberUtils.toLong(value.group(3), -1),
                NumberUtils.toLong(StringUtils.substringBetween(running, "(", ")"), -1));
    }

    /** Whether both limit the same thing. */
    public boolean isSameAs(Limit other) {
        return key.equals(other.key) && tres.equals(other.tres);
    }

    public boolean isOfQos(String name) {
        return holder.equals(QOS + name);
    }

    public boolean isOfRoot() {
        return holder.equals(ACCOUNT + "root");
    }
}
