package org.corehours.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.TypedFile;

/** The source of a password or token. The value is fetched only when it is used, so a dry run needs no mail secret. */
public final class Secret {
    private final Function<Map<String, String>, String> source;

    private Secret(Function<Map<String, String>, String> source) {
        this.source = source;
    }

    /** Returns a secret for each of {@code KEY}, {@code KEY-file} and {@code KEY-env} that is set. */
    public static List<Secret> given(Section section, String key) {
        return Stream.concat(
                        section.text(key).map(text -> new Secret(environment -> text)).stream(),
                        keptOutside(section, key).stream())
                .toList();
    }

    /** Returns a secret for each of {@code KEY-file} and {@code KEY-env} that is set. */
    public static List<Secret> keptOutside(Section section, String key) {
        return Stream.of(
                        section.file(key + "-file").map(file -> new Secret(environment -> firstLine(key, file))),
                        section.text(key + "-env")
                                .map(name -> new Secret(environment -> variable(key, name, environment))))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Returns the secret's value, which is never empty. */
    public String fetch(Map<String, String> environment) {
        return source.apply(environment);
    }

    private static String firstLine(String key, Path file) {
        try {
            return TypedFile.read(file)
                    .lines()
                    .findFirst()
                    .filter(line -> !line.isEmpty())
                    .orElseThrow(() -> Failure.badInput("the " + key + "-file " + file + " is empty"));
        } catch (IOException e) {
            throw Failure.badInput("cannot read the " + key + "-file " + file, e);
        }
    }

    private static String variable(String key, String name, Map<String, String> environment) {
        String value = environment.getOrDefault(name, "");
        if (value.isEmpty()) {
            // Text that does not look like a variable's name is not shown, because it may be the secret itself.
            String shown = name.matches("[A-Z_][A-Z\\d_]*|[a-z_]+") ? name + ", which" : "a variable that";
            throw Failure.badInput(
                    key + "-env names " + shown + " is not set; under cron or scron, use " + key + "-file");
        }
        return value;
    }
}
