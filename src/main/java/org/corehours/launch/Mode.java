package org.corehours.launch;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The mode decides what a command stores and sends. */
public enum Mode {
    DRY_RUN,
    REHEARSAL,
    /** {@code corehours send} mails some reports, and stores no record of it. */
    ONE_OFF,
    ARCHIVE,
    EMAIL;

    /** Whether the command takes the lock, keeps its job on disk and writes the archive. */
    public boolean isDurable() {
        return this == ARCHIVE || this == EMAIL;
    }

    /** Returns the safeguards that can refuse a command in this mode. The other safeguards only warn. */
    public Set<Safeguard> enforced() {
        return switch (this) {
            case EMAIL -> EnumSet.allOf(Safeguard.class);
            case ARCHIVE -> EnumSet.of(Safeguard.HISTORY, Safeguard.PRIVATE_DATA);
            case ONE_OFF -> EnumSet.of(Safeguard.PRIVATE_DATA, Safeguard.CANARY);
            case DRY_RUN, REHEARSAL -> EnumSet.noneOf(Safeguard.class);
        };
    }

    public boolean sends() {
        return this == REHEARSAL || this == ONE_OFF || this == EMAIL;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
