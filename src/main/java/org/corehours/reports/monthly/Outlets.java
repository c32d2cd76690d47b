package org.corehours.reports.monthly;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.corehours.launch.Mode;
import org.corehours.launch.ProgressListener;
import org.corehours.launch.Request;
import org.corehours.mail.MailSettings;
import org.corehours.mail.Mime;
import org.corehours.mail.NewMailing;
import org.corehours.platform.Console;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Says which reports are rendered, and where they go: to the terminal, to {@code --out}, and into the outbox. */
record Outlets(Request request, Settings settings, Host host, Console console, NewMailing mailing) {
    /** A real mailing also renders the reports that {@code --only} holds back, so that they have the same figures later. */
    List<Recipient> recipients(ReportData data) {
        boolean anyWanted = request.mode().sends()
                || arePrinted()
                || request.output().folder().isPresent();
        return data.recipients().stream()
                .filter(recipient -> request.mode() == Mode.EMAIL
                        || (anyWanted && request.delivery().includes(recipient.netid())))
                .toList();
    }

    List<ItemWriter<? super RenderedReport>> writers(ReportData data) {
        List<ItemWriter<? super RenderedReport>> writers = new ArrayList<>(previews(data));
        writers.add(new OutboxWriter(request, mailing, data));
        return writers;
    }

    List<Preview> previews(ReportData data) {
        List<Preview> previews = new ArrayList<>();
        if (arePrinted()) {
            previews.add(new PrintedReportWriter(
                    host.out(),
                    settings.get(MailSettings.class).admins(),
                    request.delivery().only().isEmpty()));
        }
        request.output()
                .folder()
                .ifPresent(folder -> previews.add(new ReportFileWriter(
                        folder,
                        request.delivery(),
                        new Mime(settings.get(MailSettings.class), request.type(), host.clock()),
                        data)));
        return previews;
    }

    /** No bar is shown while reports are printed, because it would get in their way. */
    ProgressListener<RenderedReport> progress(Supplier<ReportData> data) {
        return new ProgressListener<>(
                arePrinted() ? new Console(host, true) : console,
                "Writing reports",
                () -> recipients(data.get()).size(),
                report -> 1);
    }

    private boolean arePrinted() {
        return request.mode() == Mode.DRY_RUN && !request.output().quiet();
    }
}
