package org.corehours.reports.monthly;

import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.settings.Settings;
import org.corehours.usage.MailingType;
import org.corehours.usage.Months;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Readership;

/** Who reads a type of report, and so whose hours each report shows. */
public enum Audience implements Readership {
    /** Each sponsor reads about the jobs that ran under them. */
    SPONSORS(MailingType.SPONSORS, 3),
    /** Each user reads about their own jobs. */
    USERS(MailingType.USERS, Integer.MAX_VALUE);

    private final MailingType type;
    private final int mostFindings;

    Audience(MailingType type, int mostFindings) {
        this.type = type;
        this.mostFindings = mostFindings;
    }

    /** The result is empty for a mailing that is not made of each reader's own report. */
    public static Optional<Audience> of(MailingType type) {
        return Stream.of(values()).filter(audience -> audience.type == type).findFirst();
    }

    /** Sponsors always get calendar months. */
    public Months monthsAt(Settings.Site site) {
        return isAboutGroups() ? Months.CALENDAR : site.userMonths();
    }

    public MailingType type() {
        return type;
    }

    /** How many findings one report shows. */
    int mostFindings() {
        return mostFindings;
    }

    /** Whether a report is about a group. Such a report shows storage and charges, and needs people to have sponsors. */
    boolean isAboutGroups() {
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
