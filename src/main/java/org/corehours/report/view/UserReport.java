package org.corehours.report.view;

import java.util.Optional;
import org.corehours.mail.Letter;
import org.corehours.report.data.Audience;
import org.corehours.report.data.OwnFigures;
import org.corehours.report.data.Recipient;
import org.corehours.report.data.ReportData;
import org.corehours.text.Phrases;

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
                FindingsView.of(own.findings(), Audience.USERS.mostFindings(), FindingView::own),
                Capped.of(own.rows(), mostRows, RowView::of),
                own.hasGpus(),
                own.hasUnmeasured(),
                AllocationView.of(data, own.allocations(), mostRows, phrases),
                EnergyView.of(data, recipient),
                HardwareView.of(own, data, mostRows));
    }

    @Override
    public Optional<Letter.Attachment> attachment(ReportData data, Recipient recipient) {
        return Optional.empty();
    }
}
