package org.corehours.batch;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.corehours.host.Console;
import org.corehours.mail.Dispatch;
import org.corehours.mail.Mailing;
import org.corehours.mail.Message;
import org.corehours.mail.Smtp;
import org.jspecify.annotations.Nullable;

/** The send step. Each message is journalled on its own, so a failed chunk undoes nothing. */
final class SendStage implements Chunked<Message> {
    private final Context context;
    private final Dispatch dispatch;
    private final Supplier<List<Mailing>> mailings;
    private Console.@Nullable Progress progress;

    SendStage(Context context, Smtp server, Supplier<List<Mailing>> mailings) {
        ReportRequest request = context.request();
        this.context = context;
        this.dispatch = new Dispatch(
                context.database(),
                server,
                context.settings().mail(),
                request.type(),
                request.redirect(),
                context.host());
        this.mailings = mailings;
    }

    @Override
    public Iterator<Message> open() {
        List<Message> due = dispatch.due(mailings.get());
        progress = context.console().progress("Sending", due.size());
        return due.iterator();
    }

    @Override
    public void write(List<Message> messages) {
        dispatch.send(messages, () -> requireNonNull(progress).advance(1));
    }

    @Override
    public void finish() {
        requireNonNull(progress).close();
        dispatch.finish(mailings.get(), context.templates());
    }
}
