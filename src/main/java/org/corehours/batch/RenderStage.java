package org.corehours.batch;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.host.Console;
import org.corehours.mail.Draft;
import org.corehours.mail.Mailing;
import org.corehours.mail.Mailings;
import org.corehours.mail.Message;
import org.corehours.mail.Outbox;
import org.corehours.report.Figures;
import org.corehours.report.Letter;
import org.corehours.report.Recipient;
import org.corehours.report.Reports;
import org.jspecify.annotations.Nullable;

/** The render step: each recipient's report goes to standard output, {@code --out} and the outbox, as asked. */
final class RenderStage implements Chunked<Recipient> {
    private final Context context;
    private final ReportRequest request;
    private final Supplier<Figures> figures;
    private final Supplier<String> tableHash;
    private final Optional<Mailing> previous;
    private final Previews previews;
    private @Nullable Reports reports;
    private Optional<Draft> draft = Optional.empty();
    private Console.@Nullable Progress progress;

    /** @param previous the mailing that this one corrects */
    RenderStage(Context context, Supplier<Figures> figures, Supplier<String> tableHash, Optional<Mailing> previous) {
        this.context = context;
        this.request = context.request();
        this.figures = figures;
        this.tableHash = tableHash;
        this.previous = previous;
        this.previews = new Previews(context);
    }

    @Override
    public Iterator<Recipient> open() {
        reports = new Reports(
                figures.get(),
                context.templates(),
                previous.isPresent() || (request.reissue() && request.mode() == ReportRequest.Mode.REHEARSAL));
        if (request.mode().sends() && !repeatsLastCorrection()) {
            Mailing mailing = new Mailings(context.database())
                    .draft(
                            request.type(),
                            request.period(),
                            previous.map(last -> last.revision() + 1).orElse(1),
                            request.monthly(),
                            request.today(),
                            context.host().clock().instant(),
                            tableHash.get());
            draft = Optional.of(
                    new Draft(context.database(), mailing, context.settings().mail()));
        }
        // A real mailing also renders those whom --only holds back, so that they get the same figures later.
        List<Recipient> recipients = figures.get().recipients().stream()
                .filter(recipient -> request.mode() == ReportRequest.Mode.EMAIL
                        || (request.includes(recipient.netid()) && (draft.isPresent() || previews.areWanted())))
                .toList();
        progress = previews.arePrinted() ? null : context.console().progress("Writing reports", recipients.size());
        return recipients.iterator();
    }

    /** The same {@code --reissue} again, after a crash in its last moment, must not send a second correction. */
    private boolean repeatsLastCorrection() {
        Instant dayAgo = context.host().clock().instant().minus(Duration.ofDays(1));
        boolean repeats = previous.filter(last -> last.revision() > 1
                        && last.figures().equals(tableHash.get())
                        && last.created().isAfter(dayAgo))
                .filter(last -> new Outbox(context.database())
                        .messages(last, Message.State.CANCELLED)
                        .isEmpty())
                .isPresent();
        if (repeats) {
            context.console()
                    .caution(
                            "these very figures were reissued within the last day, so they are not sent again; --resend repeats a report");
        }
        return repeats;
    }

    @Override
    public void write(List<Recipient> recipients) {
        for (Recipient recipient : recipients) {
            Letter letter = requireNonNull(reports).to(recipient);
            if (request.includes(recipient.netid())) {
                previews.report(recipient, letter, figures.get());
            }
            if (!recipient.isAccount()) {
                draft.ifPresent(outbox ->
                        outbox.addReport(recipient, figures.get().directory().ranJobs(recipient.netid()), letter));
            }
        }
        if (progress != null) {
            progress.advance(recipients.size());
        }
    }

    @Override
    public void finish() {
        if (progress != null) {
            progress.close();
        }
        Letter digest = requireNonNull(reports)
                .digest(Stream.concat(context.guard().remarks().stream(), context.console().warnings().stream())
                        .toList());
        previews.close(digest, figures.get());
        draft.ifPresent(outbox -> {
            outbox.addDigest(digest);
            Outbox messages = new Outbox(context.database());
            messages.releaseOnly(outbox.mailing(), request.only());
            // Whoever has not had the faulty report gets only the corrected one.
            previous.ifPresent(messages::cancel);
            new Mailings(context.database()).seal(outbox.mailing());
        });
    }

    /** The mailing that this step made, if any. */
    List<Mailing> mailings() {
        return draft.map(Draft::mailing).stream().toList();
    }
}
