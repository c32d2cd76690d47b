package org.corehours.scripts;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.corehours.platform.Failure;

/**
 * The text that was typed for one option of a template.
 *
 * @param source such as {@code --nodes} or {@code sbatch.nodes}, for error messages
 */
record Value(String source, String typed) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final Pattern COUNT = Pattern.compile("0*[1-9]\\d{0,4}");

    /** The text must be one line, because a second line could be read as another #SBATCH line or as a command. */
    String text() {
        if (typed.isBlank()) {
            throw wrong("must not be empty");
        }
        if (CONTROL.matcher(typed).find()) {
            throw wrong("must be one line, without control characters");
        }
        return typed;
    }

    String matching(Pattern form, String expected) {
        if (!form.matcher(text()).matches()) {
            throw not(expected);
        }
        return typed;
    }

    int count(int most) {
        if (!COUNT.matcher(text()).matches() || Integer.parseInt(typed) > most) {
            throw not("a whole number from 1 to " + most);
        }
        return Integer.parseInt(typed);
    }

    <E extends Enum<E>> E oneOf(E[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(text()))
                .findFirst()
                .orElseThrow(() -> not(Arrays.stream(choices)
                        .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                        .collect(joining(", ", "one of ", ""))));
    }

    Failure not(String expected) {
        return wrong("must be " + expected + ", not \"" + typed + "\"");
    }

    Failure wrong(String problem) {
        return Failure.badInput(source + " " + problem);
    }
}
