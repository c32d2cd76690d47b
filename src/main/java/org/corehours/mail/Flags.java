package org.corehours.mail;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Turns an enum into one flag for each constant, such as {@code kind.idle-gpus}, because Mustache cannot compare
 * values.
 */
public final class Flags {
    private Flags() {}

    public static Map<String, Boolean> of(Enum<?> chosen) {
        return Arrays.stream(chosen.getDeclaringClass().getEnumConstants())
                .collect(Collectors.toMap(
                        each -> each.name().toLowerCase(Locale.ROOT).replace('_', '-'), each -> each.equals(chosen)));
    }
}
