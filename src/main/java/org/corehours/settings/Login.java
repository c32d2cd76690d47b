package org.corehours.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A login name and the source of its password. */
public final class Login {
    private final String name;
    private final Secret password;

    public Login(String name, Secret password) {
        this.name = name;
        this.password = password;
    }

    public static Optional<Login> read(Section section, String nameKey) {
        Optional<String> name = section.text(nameKey);
        List<Secret> passwords = Secret.given(section, "password");
        if (name.isEmpty() && !passwords.isEmpty()) {
            section.problem("has a password but no " + nameKey);
        }
        if (name.isPresent() && passwords.size() != 1) {
            section.problem(nameKey, "needs exactly one of password, password-file and password-env");
        }
        return name.flatMap(user -> passwords.stream().findFirst().map(password -> new Login(user, password)));
    }

    public String name() {
        return name;
    }

    /**
     * The password is never empty. LDAP treats an empty password as an anonymous bind, which then finds nobody and
     * reports no error.
     */
    public String password(Map<String, String> environment) {
        return password.fetch(environment);
    }
}
