package org.corehours.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Parses the values of settings. Each method throws IllegalArgumentException for text that it cannot parse. */
public final class Scalars {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}) ?(ms|s|m|h)");

    private Scalars() {}

    public static int whole(String text, int least, int most) {
        return (int) within(Integer.parseInt(text), least, most);
    }

    public static double number(String text, double most) {
        return within(new BigDecimal(text).doubleValue(), 0, most);
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    /** Parses a duration, which must not be longer than the longest timeout of a socket. */
    static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        long unit = switch (parts.group(2)) {
            case "h" -> 3_600_000;
            case "m" -> 60_000;
            case "s" -> 1000;
            default -> 1;
        };
        return Duration.ofMillis((long) within((double) (Long.parseLong(parts.group(1)) * unit), 1, Integer.MAX_VALUE));
    }

    static <E extends Enum<E>> E constant(Class<E> type, String text) {
        return Enum.valueOf(type, text.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    static String oneOf(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(each -> each.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .collect(Collectors.joining(", ", "one of ", ""));
    }

    private static double within(double value, double least, double most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
