package org.corehours.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.corehours.host.Failure;
import org.corehours.sheet.Encodings;

/** A name and the way to its password. The password is fetched only for use, so a dry run needs no mail secret. */
public final class Login {
    private final String name;
    private final Function<Map<String, String>, String> password;

    private Login(String name, Function<Map<String, String>, String> password) {
        this.name = name;
        this.password = password;
    }

    static Optional<Login> read(Section section, String nameKey) {
        Optional<String> name = section.text(nameKey);
        List<Function<Map<String, String>, String>> ways = new ArrayList<>();
        section.text("password").ifPresent(text -> ways.add(environment -> text));
        section.file("password-file").ifPresent(file -> ways.add(environment -> firstLine(file)));
        section.text("password-env").ifPresent(variable -> ways.add(environment -> variable(environment, variable)));
        if (name.isEmpty() && !ways.isEmpty()) {
            section.problem("has a password but no " + nameKey);
        }
        if (name.isPresent() && ways.size() != 1) {
            section.problem(nameKey, "needs exactly one of password, password-file and password-env");
        }
        return name.flatMap(user -> ways.stream().findFirst().map(way -> new Login(user, way)));
    }

    public String name() {
        return name;
    }

    /** Never empty: LDAP takes an empty password for an anonymous bind, which then quietly finds nobody. */
    public String password(Map<String, String> environment) {
        return password.apply(environment);
    }

    private static String firstLine(Path file) {
        try {
            return Encodings.decodeFile(Files.readAllBytes(file))
                    .lines()
                    .findFirst()
                    .filter(line -> !line.isEmpty())
                    .orElseThrow(() -> Failure.badInput("the password-file " + file + " is empty"));
        } catch (IOException e) {
            throw Failure.badInput("cannot read the password-file " + file, e);
        }
    }

    private static String variable(Map<String, String> environment, String variable) {
        String value = environment.getOrDefault(variable, "");
        if (value.isEmpty()) {
            throw Failure.badInput(
                    "password-env names " + variable + ", which is not set; under cron or scron, use password-file");
        }
        return value;
    }
}
