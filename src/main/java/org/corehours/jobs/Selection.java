package org.corehours.jobs;

import java.util.List;
import org.corehours.usage.UsageKey;

/** Says whose runs to list. A run must match each list that is not empty. Letter case is ignored. */
public record Selection(List<String> users, List<String> accounts, List<String> sponsors) {
    static Selection ofUser(String user) {
        return new Selection(List.of(user), List.of(), List.of());
    }

    public boolean isEveryone() {
        return users.isEmpty() && accounts.isEmpty() && sponsors.isEmpty();
    }

    boolean isOnePerson() {
        return users.size() == 1;
    }

    /** Says whether the user and the account match. This needs no look-up in the directory. */
    boolean matchesUserAndAccount(UsageKey key) {
        return matches(users, key.netid().toString()) && matches(accounts, key.account());
    }

    boolean matchesSponsor(String name) {
        return matches(sponsors, name);
    }

    private static boolean matches(List<String> names, String name) {
        return names.isEmpty() || names.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** Describes the selection, as in {@code of ada in the account chem}. */
    String inWords() {
        return (users.isEmpty() ? "of everyone" : "of " + String.join(", ", users))
                + (accounts.isEmpty()
                        ? ""
                        : (accounts.size() == 1 ? " in the account " : " in the accounts ")
                                + String.join(", ", accounts))
                + (sponsors.isEmpty() ? "" : " sponsored by " + String.join(", ", sponsors));
    }
}
