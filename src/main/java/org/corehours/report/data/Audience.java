package org.corehours.report.data;

import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Readership;
import org.corehours.usage.ReportType;

/** Who reads a type of report, and so whose hours each report shows. */
public enum Audience implements Readership {
    /** Each sponsor reads about the jobs that ran under them. */
    SPONSORS(ReportType.SPONSORS, 3),
    /** Each user reads about their own jobs. */
    USERS(ReportType.USERS, Integer.MAX_VALUE);

    private final ReportType type;
    private final int mostFindings;

    Audience(ReportType type, int mostFindings) {
        this.type = type;
        this.mostFindings = mostFindings;
    }

    public static Audience of(ReportType type) {
        return Stream.of(values())
                .filter(audience -> audience.type == type)
                .findFirst()
                .orElseThrow();
    }

    public ReportType type() {
        return type;
    }

    /** How many findings one report shows. */
    public int mostFindings() {
        return mostFindings;
    }

    /** Whether a report is about a group. Such a report shows storage and charges, and needs people to have sponsors. */
    public boolean isAboutGroups() {
        return this == SPONSORS;
    }

    @Override
    public Optional<Party> readerOf(NetId user, Optional<Party> sponsor) {
        return switch (this) {
            case SPONSORS -> sponsor;
            case USERS -> user.equals(NetId.UNKNOWN) ? Optional.empty() : Optional.of(Party.person(user));
        };
    }
}
