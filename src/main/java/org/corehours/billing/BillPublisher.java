package org.corehours.billing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.launch.Guard;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.mail.Fingerprint;
import org.corehours.mail.MailSettings;
import org.corehours.mail.NewMailing;
import org.corehours.mail.Templates;
import org.corehours.people.Directory;
import org.corehours.platform.Disk;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Prints a bill's totals, writes its files to {@code --out}, and puts its statements in the outbox. */
record BillPublisher(
        Request request,
        Archive archive,
        Settings settings,
        Host host,
        Directory directory,
        Templates templates,
        NewMailing mailing,
        Guard guard,
        Warnings warnings) {

    BillRenderer renderer() {
        return new BillRenderer(
                templates,
                settings.site().name(),
                settings.get(MailSettings.class).contact(),
                directory::nameOf);
    }

    /** Looks up everyone on the bill, who may have had no job in the month that has been read. */
    void lookUpPeopleOn(Bill bill) {
        directory.recall(archive.sponsorsIn(bill.month(), settings.clusters(), warnings), true);
        List<UsageKey> keys =
                bill.lines().stream().map(BillLine::key).distinct().toList();
        directory.addUsers(keys.stream()
                .map(UsageKey::netid)
                .filter(netid -> !netid.equals(NetId.NOBODY))
                .distinct()
                .toList());
        keys.forEach(key -> directory.ownerOf(key.cluster(), key.account()));
        directory.lookUp(bill.lines().stream()
                .map(BillLine::sponsor)
                .filter(id -> !id.isEmpty())
                .map(NetId::of)
                .distinct()
                .toList());
    }

    void publish(Bill bill, Map<String, String> files, boolean closed) {
        request.output().folder().ifPresent(out -> {
            // A statement of an earlier dry run must not pass for one of this bill.
            BillFiles.statementsIn(out).forEach(Disk::delete);
            files.forEach((path, text) -> Disk.write(out.resolve(path), text));
        });
        if (!request.output().quiet()) {
            host.out().print(renderer().totals(bill, closed));
            host.out().flush();
        }
        if (request.mode().sends()) {
            Bill mailed = ClosedBills.in(archive).asMailed(bill);
            fillOutbox(
                    mailed,
                    mailed.lines().equals(bill.lines()) ? files : BillFiles.of(mailed, renderer()::page),
                    closed);
        }
    }

    private void fillOutbox(Bill bill, Map<String, String> files, boolean closed) {
        BillRenderer renderer = renderer();
        Books books = ClosedBills.in(archive).books();
        StatementReaders readers = new StatementReaders(
                FundsFile.read(settings.get(BillingSettings.class).funds(), warnings),
                closed ? books : books.with(bill),
                directory::ancestorsOf);
        String totals = requireNonNull(files.get(BillFiles.TOTALS));
        mailing.open(Fingerprint.of(totals, Stream.empty()));
        for (Statement whole : bill.statements()) {
            for (StatementReaders.Delivery each : readers.of(whole)) {
                String page = each.statement().isPart()
                        ? renderer.page(each.statement())
                        : requireNonNull(files.get(BillFiles.pathOf(whole)));
                mailing.add(
                        StatementMail.idOf(each),
                        StatementMail.addressOf(each, directory),
                        StatementMail.figuresOf(each),
                        renderer.letter(each.statement(), page));
            }
        }
        mailing.seal(Optional.of(renderer.digest(
                bill,
                closed,
                totals,
                Stream.concat(guard.remarks().stream(), warnings.all().stream()).toList())));
    }
}
