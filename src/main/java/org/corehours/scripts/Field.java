package org.corehours.scripts;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.corehours.platform.Failure;

/**
 * One {@code KEY=VALUE} of a slot, as it was typed.
 *
 * @param source where the slot came from, for error messages
 */
record Field(String source, String text) {
    private static final int MOST_MEMBERS = 65_536;
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d+");
    private static final Pattern RANGE = Pattern.compile("(\\d+)(?:-(\\d+))?");

    /** A UUID may be abbreviated. Drivers before R470 name a MIG device as MIG-GPU-UUID/INSTANCE/INSTANCE. */
    private static final Pattern UUID =
            Pattern.compile("(GPU|MIG)-\\p{XDigit}[-\\p{XDigit}]*|MIG-GPU-\\p{XDigit}[-\\p{XDigit}]*/\\d+/\\d+");

    Key key() {
        int equals = text.indexOf('=');
        if (equals < 0) {
            throw wrong("must be KEY=VALUE, with one colon between fields");
        }
        return Key.named(text.substring(0, equals))
                .orElseThrow(() -> wrong("unknown key; the keys are " + Key.allNames()));
    }

    long integer() {
        if (!INTEGER.matcher(value()).matches()) {
            throw wrong("must be an integer; a negative one means all");
        }
        try {
            return Long.parseLong(value());
        } catch (NumberFormatException e) {
            throw wrong(value() + " is too large");
        }
    }

    List<Integer> numbers() {
        if (value().isEmpty()) {
            throw wrong("needs a list such as 0,2-4; leave the key out to restrict nothing");
        }
        List<Integer> numbers = new ArrayList<>();
        for (String item : value().split(",", -1)) {
            range(item, numbers.size(), "a number or a range such as 2-4").forEach(numbers::add);
        }
        return List.copyOf(numbers);
    }

    List<String> gpus() {
        if (value().isEmpty()) {
            return List.of();
        }
        List<String> gpus = new ArrayList<>();
        for (String item : value().split(",", -1)) {
            if (UUID.matcher(item).matches()) {
                checkSize(gpus.size() + 1L);
                gpus.add(item);
            } else {
                range(item, gpus.size(), "a number, a range, or a GPU- or MIG- UUID")
                        .forEach(index -> gpus.add(Integer.toString(index)));
            }
        }
        return List.copyOf(gpus);
    }

    Failure wrong(String problem) {
        String shown = text.length() > 80 ? text.substring(0, 77) + "..." : text;
        return Failure.badInput(source + ": field \"" + shown + "\": " + problem);
    }

    private String value() {
        return text.substring(text.indexOf('=') + 1);
    }

    private IntStream range(String item, int membersBefore, String expected) {
        Matcher range = RANGE.matcher(item);
        if (!range.matches()) {
            throw wrong("\"" + item + "\" is not " + expected);
        }
        int first = number(range.group(1));
        int last = range.group(2) == null ? first : number(range.group(2));
        if (last < first) {
            throw wrong("the range " + item + " runs backward");
        }
        checkSize(membersBefore + 1L + last - first);
        return IntStream.rangeClosed(first, last);
    }

    private int number(String digits) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException e) {
            throw wrong(digits + " is too large");
        }
    }

    private void checkSize(long members) {
        if (members > MOST_MEMBERS) {
            throw wrong("has more than 65,536 members");
        }
    }
}
