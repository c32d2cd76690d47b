package org.corehours.alerts;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.corehours.launch.Request;
import org.corehours.mail.Letter;
import org.corehours.mail.MailSettings;
import org.corehours.mail.MailingRepository;
import org.corehours.mail.OutboxDraft;
import org.corehours.people.Directory;
import org.corehours.platform.Console;
import org.corehours.platform.Database;
import org.corehours.platform.Disk;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.Period;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Puts the alerts in the outbox, or prints them in a dry run. A day without alerts makes no mailing. */
final class AlertWriter implements ItemWriter<AlertWriter.Rendered> {
    record Rendered(Reader reader, Letter letter) {}

    private final Request request;
    private final MailSettings mail;
    private final Host host;
    private final Database database;
    private final Directory directory;
    private Optional<OutboxDraft> draft = Optional.empty();

    AlertWriter(Request request, Settings settings, Host host, Database database, Directory directory) {
        this.request = request;
        this.mail = settings.get(MailSettings.class).withoutSamples();
        this.host = host;
        this.database = database;
        this.directory = directory;
    }

    @Override
    public void write(Chunk<? extends Rendered> chunk) {
        for (Rendered each : chunk) {
            Reader reader = each.reader();
            request.output().folder().ifPresent(out -> {
                Path name =
                        out.resolve("alerts").resolve(Disk.safeName(reader.id().toString()));
                Disk.write(Path.of(name + ".txt"), each.letter().text());
                Disk.write(Path.of(name + ".html"), each.letter().html());
            });
            if (request.mode().sends()) {
                draft().addReport(
                                reader.id(),
                                reader.address(),
                                List.of(),
                                directory.ranJobs(reader.id()),
                                reader.marks(),
                                each.letter(),
                                slot -> Optional.empty());
            } else if (!request.output().quiet()) {
                host.out()
                        .println(Console.harmless("To: " + reader.id()
                                + reader.address()
                                        .map(to -> " <" + to.mailbox() + ">")
                                        .orElse(" (no address)")));
                host.out()
                        .println(Console.harmless("Subject: " + each.letter().subject()) + "\n\n"
                                + each.letter().text());
            }
        }
        host.out().flush();
    }

    private OutboxDraft draft() {
        if (draft.isEmpty()) {
            MailingRepository mailings = new MailingRepository(database);
            Period today = new Period(request.today(), request.today());
            int revision = mailings.latest(request.type(), today)
                    .map(last -> last.revision() + 1)
                    .orElse(1);
            draft = Optional.of(new OutboxDraft(
                    database,
                    mailings.draft(
                            request.type(),
                            today,
                            revision,
                            false,
                            request.today(),
                            host.clock().instant(),
                            ""),
                    mail));
        }
        return draft.orElseThrow();
    }

    void seal() {
        draft.ifPresent(filled -> new MailingRepository(database).seal(filled.mailing()));
    }
}
