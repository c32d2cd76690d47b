package org.corehours.batch.reports;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.batch.CountingTasklet;
import org.corehours.host.Warnings;
import org.corehours.mail.Letter;
import org.corehours.mailing.NewMailing;
import org.corehours.report.data.FindingsReview;
import org.corehours.report.data.ReportData;
import org.corehours.report.data.Summary;
import org.corehours.report.template.ReportRenderer;
import org.corehours.report.template.Templates;
import org.corehours.report.view.DeliveryView;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;

/** Renders the administrators' digest, now that every warning is known, and seals the outbox. */
record SealTasklet(
        ReportRequest request,
        ReportRenderer renderer,
        Templates templates,
        Outlets outlets,
        NewMailing mailing,
        Supplier<ReportData> reportData,
        Guard guard,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {
        ReportData data = reportData.get();
        List<String> remarks =
                Stream.concat(guard.remarks().stream(), warnings.all().stream()).toList();
        Letter digest = renderer.digest(data, remarks);
        Letter expected = templates.complete(digest, DeliveryView.expected(data.recipients()));
        outlets.previews()
                .forEach(preview -> preview.conclude(expected, Summary.of(data, warnings.all(), guard.remarks())));
        // The findings are recorded first, because once the outbox is sealed, a repeated command only sends.
        if (mailing.isOpen() && request.mode() == Mode.EMAIL) {
            FindingsReview.record(data, request.basePath().archive());
        }
        mailing.seal(Optional.of(digest));
        return new Counts(remarks.size(), mailing.isOpen() ? 1 : 0);
    }
}
