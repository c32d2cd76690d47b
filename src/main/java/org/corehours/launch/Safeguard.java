package org.corehours.launch;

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
    REJECTED,
    FUNDS,
    /** This one refuses nothing. Unless it is forced, a month keeps the sponsors that it was first mailed with. */
    SPONSORS;

    public static Optional<Safeguard> named(String name) {
        return Stream.of(values())
                .filter(each -> each.toString().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    /** Whether it refuses before sacct is called, and so before the other safeguards can see any figures. */
    boolean precedesFigures() {
        return this == TOO_LATE || this == TOO_SOON || this == PRIVATE_DATA;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
