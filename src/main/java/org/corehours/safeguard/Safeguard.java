package org.corehours.safeguard;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The safeguards that {@code --force} can override. */
public enum Safeguard {
    TOO_LATE,
    TOO_SOON,
    CANARY,
    PRIVATE_DATA,
    FEW_ROWS,
    GAP,
    UNSPONSORED,
    HISTORY,
    STATE,
    RUNAWAY,
    UNPRICED,
    RATES,
    /** This one refuses nothing. Unless it is forced, a month keeps the sponsors that it was first mailed with. */
    SPONSORS;

    public static Optional<Safeguard> named(String name) {
        return Stream.of(values())
                .filter(each -> each.toString().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
