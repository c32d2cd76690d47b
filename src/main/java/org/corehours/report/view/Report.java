package org.corehours.report.view;

import java.util.Optional;
import org.corehours.mail.Letter;
import org.corehours.report.data.Audience;
import org.corehours.report.data.Recipient;
import org.corehours.report.data.ReportData;

/** The template, the fields and the attachment of the report for one {@link Audience}. */
public sealed interface Report permits SponsorReport, UserReport {
    static Report of(Audience audience) {
        return switch (audience) {
            case SPONSORS -> new SponsorReport();
            case USERS -> new UserReport();
        };
    }

    /** The name of its templates, without {@code .txt} or {@code .html}. */
    String template();

    /** The fields that its templates see. No table is longer than {@code mostRows}. */
    Object view(ReportData data, Recipient recipient, int mostRows);

    Optional<Letter.Attachment> attachment(ReportData data, Recipient recipient);
}
