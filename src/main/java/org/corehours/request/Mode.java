package org.corehours.request;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.corehours.safeguard.Safeguard;

/** What a run leaves behind. */
public enum Mode {
    DRY_RUN,
    REHEARSAL,
    /** {@code corehours send}: some reports go out, and nothing remembers it. */
    ONE_OFF,
    ARCHIVE,
    EMAIL;

    /** Whether it takes the lock, keeps its job on disk and writes the archive. */
    public boolean isDurable() {
        return this == ARCHIVE || this == EMAIL;
    }

    /** The safeguards that refuse it. The others only speak. */
    public Set<Safeguard> enforced() {
        return switch (this) {
            case EMAIL -> EnumSet.allOf(Safeguard.class);
            case ARCHIVE -> EnumSet.of(Safeguard.HISTORY);
            case DRY_RUN, REHEARSAL, ONE_OFF -> EnumSet.noneOf(Safeguard.class);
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
