package org.corehours.reports.monthly;

import java.util.Optional;
import org.corehours.mail.Letter;
import org.corehours.platform.Phrases;

/** The template, the fields and the attachment of the report for one {@link Audience}. */
public sealed interface Report permits SponsorReport, UserReport {
    static Report of(Audience audience) {
        return switch (audience) {
            case SPONSORS -> new SponsorReport();
            case USERS -> new UserReport();
        };
    }

    /** Returns the name of the report's templates, without {@code .txt} or {@code .html}. */
    String template();

    /** Returns the fields for the report's templates. No table has more than {@code mostRows} rows. */
    Object view(ReportData data, Recipient recipient, int mostRows, Phrases phrases);

    Optional<Letter.Attachment> attachment(ReportData data, Recipient recipient);
}
