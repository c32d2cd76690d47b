package org.corehours.batch.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.corehours.batch.ProgressListener;
import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.mail.Mime;
import org.corehours.mailing.NewMailing;
import org.corehours.report.data.Recipient;
import org.corehours.report.data.ReportData;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Says which reports are rendered, and where they go: to the terminal, to {@code --out}, and into the outbox. */
record Outlets(
        ReportRequest request,
        Settings settings,
        Host host,
        Console console,
        NewMailing mailing,
        Supplier<ReportData> data) {
    /** A real mailing also renders the reports that {@code --only} holds back, so that they have the same figures later. */
    List<Recipient> recipients() {
        boolean anyWanted = request.mode().sends()
                || arePrinted()
                || request.output().folder().isPresent();
        return data.get().recipients().stream()
                .filter(recipient -> request.mode() == Mode.EMAIL
                        || (anyWanted && request.delivery().includes(recipient.netid())))
                .toList();
    }

    List<ItemWriter<? super RenderedReport>> writers() {
        List<ItemWriter<? super RenderedReport>> writers = new ArrayList<>(previews());
        if (request.mode().sends()) {
            writers.add(new OutboxWriter(mailing, data));
        }
        return writers;
    }

    List<Preview> previews() {
        List<Preview> previews = new ArrayList<>();
        if (arePrinted()) {
            previews.add(new PrintedReportWriter(
                    host.out(),
                    settings.mail().admins(),
                    request.delivery().only().isEmpty()));
        }
        request.output()
                .folder()
                .ifPresent(folder -> previews.add(new ReportFileWriter(
                        folder, request.delivery(), new Mime(settings.mail(), request.type(), host.clock()), data)));
        return previews;
    }

    /** No bar is shown while reports are printed, because it would get in their way. */
    ProgressListener<RenderedReport> progress() {
        return new ProgressListener<>(
                arePrinted() ? new Console(host, true) : console,
                "Writing reports",
                () -> recipients().size(),
                report -> 1);
    }

    private boolean arePrinted() {
        return request.mode() == Mode.DRY_RUN && !request.output().quiet();
    }
}
