package org.corehours.reports.monthly;

import java.util.Optional;
import org.corehours.allocations.AllocationView;
import org.corehours.findings.FindingView;
import org.corehours.findings.FindingsView;
import org.corehours.mail.Capped;
import org.corehours.mail.Letter;
import org.corehours.platform.Phrases;

/** The report that each user gets about their own jobs. */
final class UserReport implements Report {

    @Override
    public String template() {
        return "user";
    }

    @Override
    public UserView view(ReportData data, Recipient recipient, int mostRows, Phrases phrases) {
        OwnFigures own = recipient.figures();
        return new UserView(
                recipient.id(),
                recipient.name(),
                HeadlineView.of(own),
                FindingsView.of(
                        own.findings(),
                        Audience.USERS.mostFindings(),
                        finding -> FindingView.own(finding, data.links())),
                Capped.of(own.rows(), mostRows, RowView::of),
                own.hasGpus(),
                own.hasUnmeasured(),
                AllocationView.of(own.allocations(), data.dates().latest(), mostRows, phrases),
                data.energyOf(recipient),
                HardwareView.of(own, data, mostRows));
    }

    @Override
    public Optional<Letter.Attachment> attachment(ReportData data, Recipient recipient) {
        return Optional.empty();
    }
}
