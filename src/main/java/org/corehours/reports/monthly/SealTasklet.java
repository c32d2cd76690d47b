package org.corehours.reports.monthly;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Guard;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.mail.DeliveryView;
import org.corehours.mail.Letter;
import org.corehours.mail.NewMailing;
import org.corehours.mail.Templates;
import org.corehours.platform.Warnings;

/** Renders the administrators' digest, now that every warning is known, and seals the outbox. */
@JobScoped
record SealTasklet(
        Request request,
        ReportRenderer renderer,
        Templates templates,
        Outlets outlets,
        NewMailing mailing,
        Archive archive,
        ReportData data,
        Guard guard,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {

        List<String> remarks =
                Stream.concat(guard.remarks().stream(), warnings.all().stream()).toList();
        Letter digest = renderer.digest(data, remarks);
        Letter expected = templates.complete(digest, expectedDelivery());
        outlets.previews(data)
                .forEach(preview -> preview.conclude(expected, Summary.of(data, warnings.all(), guard.remarks())));
        // The findings are recorded first, because once the outbox is sealed, a repeated command only sends.
        if (mailing.isOpen() && request.mode() == Mode.EMAIL) {
            FindingsReview.record(data, archive);
        }
        mailing.seal(Optional.of(digest));
        return new Counts(remarks.size(), mailing.isOpen() ? 1 : 0);
    }

    private DeliveryView expectedDelivery() {
        long sent = data.recipients().stream()
                .filter(each -> !each.unsubscribed() && each.address().isPresent())
                .count();
        return DeliveryView.expected(
                (int) sent,
                data.recipients().stream()
                        .filter(Recipient::unsubscribed)
                        .map(Recipient::id)
                        .toList());
    }
}
