package org.corehours.batch.bill;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.archive.BillFiles;
import org.corehours.bills.Bill;
import org.corehours.bills.BillLine;
import org.corehours.bills.FundsFile;
import org.corehours.bills.Statement;
import org.corehours.disk.Disk;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.mail.Fingerprint;
import org.corehours.mailing.NewMailing;
import org.corehours.people.Directory;
import org.corehours.report.template.Templates;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.statement.BillRenderer;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Prints a bill's totals, writes its files to {@code --out}, and puts its statements in the outbox. */
record BillPublisher(
        ReportRequest request,
        Settings settings,
        Host host,
        Directory directory,
        Templates templates,
        NewMailing mailing,
        Guard guard,
        Warnings warnings) {

    /** A statement on its way to one reader. */
    private record Delivery(String id, Optional<Address> to, Statement statement) {}

    BillRenderer renderer() {
        return new BillRenderer(templates, settings.site().name(), directory::nameOf);
    }

    /** Looks up everyone on the bill, who may have had no job in the month that has been read. */
    void lookUpPeopleOn(Bill bill) {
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
            fillOutbox(bill, files);
        }
    }

    private void fillOutbox(Bill bill, Map<String, String> files) {
        BillRenderer renderer = renderer();
        FundsFile funds = FundsFile.read(settings.billing().funds(), warnings);
        String totals = requireNonNull(files.get(BillFiles.TOTALS));
        mailing.open(Fingerprint.of(totals, Stream.empty()));
        for (Statement whole : bill.statements()) {
            for (Delivery each : deliveries(whole, funds.addressesOf(whole.fund(), bill.month()))) {
                String page = each.statement.isPart()
                        ? renderer.page(each.statement)
                        : requireNonNull(files.get(BillFiles.pathOf(whole)));
                mailing.add(
                        NetId.of(whole.number() + "/" + each.id),
                        each.to,
                        whole.number(),
                        renderer.letter(each.statement, page));
            }
        }
        mailing.seal(Optional.of(renderer.digest(
                bill,
                totals,
                Stream.concat(guard.remarks().stream(), warnings.all().stream()).toList())));
    }

    private List<Delivery> deliveries(Statement statement, List<Address> ofFund) {
        if (!ofFund.isEmpty()) {
            return ofFund.stream()
                    .map(address -> new Delivery(address.mailbox(), Optional.of(address), statement))
                    .toList();
        }
        return statement.bySponsor().entrySet().stream()
                .map(part -> new Delivery(
                        part.getKey().isEmpty() ? "no-sponsor" : part.getKey(),
                        Optional.of(part.getKey())
                                .filter(id -> !id.isEmpty())
                                .map(NetId::of)
                                .flatMap(directory::addressOf),
                        part.getValue()))
                .toList();
    }
}
