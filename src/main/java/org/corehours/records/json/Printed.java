package org.corehours.records.json;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.text.Values;
import tools.jackson.databind.JsonNode;

/**
 * Converts JSON values, in each form that Slurm has used, to the text that sacct prints. A damaged value stays damaged,
 * so that the parser can decide what to do with it.
 */
final class Printed {
    /** These are Slurm's NO_VAL and INFINITE as 32-bit, unsigned 64-bit and signed 64-bit numbers. */
    private static final Set<String> NO_NUMBER =
            Set.of("4294967294", "4294967295", "18446744073709551614", "18446744073709551615", "-2", "-1", "Infinity");

    /** sacct prints the first of these that is set, in place of the state. A requeued run is PENDING and REQUEUED. */
    private static final List<String> STATE_FLAGS = List.of(
            "COMPLETING",
            "STAGE_OUT",
            "CONFIGURING",
            "EXPEDITING",
            "RESIZING",
            "REQUEUED",
            "REQUEUE_FED",
            "REQUEUE_HOLD",
            "SPECIAL_EXIT",
            "STOPPED",
            "REVOKED",
            "RESV_DEL_HOLD",
            "SIGNALING");

    private static final long MILLION = 1_000_000;

    /** An array has at most 4,000,001 tasks, and each digit stands for four. */
    private static final Pattern TASK_MASK = Pattern.compile("0x\\p{XDigit}{1,1000001}+");

    private static final Pattern TASK_LIST = Pattern.compile("\\d[\\d,:-]*+");

    private Printed() {}

    /** Writes the tasks whose bits are set in a mask such as {@code 0xF4} as {@code 2,4-7}. Damaged text gives no tasks. */
    static String tasks(JsonNode node) {
        String mask = StringUtils.substringBefore(text(node), '%');
        if (!TASK_MASK.matcher(mask).matches()) {
            return TASK_LIST.matcher(mask).matches() ? mask : "";
        }
        byte[] bytes = HexFormat.of().parseHex((mask.length() % 2 == 0 ? "" : "0") + mask.substring(2));
        ArrayUtils.reverse(bytes);
        BitSet tasks = BitSet.valueOf(bytes);
        StringBuilder ranges = new StringBuilder();
        int first = tasks.nextSetBit(0);
        while (first >= 0) {
            int last = tasks.nextClearBit(first) - 1;
            ranges.append(ranges.isEmpty() ? "" : ",").append(first).append(last == first ? "" : "-" + last);
            first = tasks.nextSetBit(last + 1);
        }
        return ranges.toString();
    }

    /** Returns a string's text, the JSON of an object or a list, and the empty string for anything else. */
    static String text(JsonNode node) {
        return node.isString() ? node.stringValue() : node.isContainer() ? node.toString() : "";
    }

    /** Reads a number, null, or {@code {set, infinite, number}}. Returns the empty string if there is no value. */
    static String number(JsonNode node) {
        if (node.has("set")) {
            return text(node.path("set")).equals("true") ? number(node.path("number")) : "";
        }
        String number = text(node);
        return NO_NUMBER.contains(number) ? "" : number;
    }

    /** Reads an id or a time, for which 0 means that there is no value. */
    static String nonZero(JsonNode node) {
        String number = number(node);
        return number.equals("0") ? "" : number;
    }

    /** Reads a state. It is one word, or since Slurm 23.11 a list of the state and its flags. */
    static String state(JsonNode node) {
        if (!node.isArray()) {
            return text(node);
        }
        List<String> words = node.valueStream().map(Printed::text).toList();
        return STATE_FLAGS.stream().filter(words::contains).findFirst().orElse(text(node.path(0)));
    }

    static String duration(long seconds) {
        return seconds < 0 ? "" : seconds / 3600 + ":" + seconds / 60 % 60 + ":" + seconds % 60;
    }

    /**
     * Reads {@code {seconds, microseconds}}. From one hour on, the fraction is dropped as sacct drops it, so that JSON
     * and text exports give the same figure.
     */
    static String cpuTime(JsonNode node) {
        long micros = Math.max(0, Values.whole(text(node.path("microseconds"))));
        long whole = Values.whole(number(node.path("seconds")));
        if (whole < 0) {
            return "";
        }
        long seconds = whole + micros / MILLION;
        String millis = Long.toString(1000 + micros % MILLION / 1000).substring(1);
        return duration(seconds) + (seconds < 3600 ? "." + millis : "");
    }

    /** An allocation counts memory in megabytes. */
    static String allocation(JsonNode list) {
        return list.isString() ? text(list) : tres(list, (name, count) -> name.equals("mem") ? count + "M" : count);
    }

    /** Usage counts memory in bytes, and CPU time in milliseconds. */
    static String usage(JsonNode list) {
        return tres(
                list, (name, count) -> name.equals("cpu") ? duration(Math.floorDiv(Values.whole(count), 1000)) : count);
    }

    private static String tres(JsonNode list, BinaryOperator<String> withUnit) {
        StringJoiner entries = new StringJoiner(",");
        for (JsonNode entry : list) {
            String type = text(entry.path("type"));
            String name = text(entry.path("name"));
            String count = number(entry.path("count"));
            if (!type.isEmpty() && !count.isEmpty()) {
                String fullName = name.isEmpty() ? type : type + "/" + name;
                entries.add(fullName + "=" + withUnit.apply(fullName, count));
            }
        }
        return entries.toString();
    }

    /** Writes an exit code and a signal as {@code 3:0}. Returns the empty string if there is neither. */
    static String exitCode(JsonNode node) {
        JsonNode signals = node.path("signal");
        String signal = nonZero(signals.has("id") ? signals.path("id") : signals.path("signal_id"));
        String code = number(node.path("return_code"));
        return !signal.isEmpty() ? "0:" + signal : code.isEmpty() ? "" : code + ":0";
    }
}
