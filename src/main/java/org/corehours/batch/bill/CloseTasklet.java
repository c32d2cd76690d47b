package org.corehours.batch.bill;

import java.util.Map;
import java.util.function.Supplier;
import org.corehours.archive.Archive;
import org.corehours.archive.BillFiles;
import org.corehours.archive.ClosedBills;
import org.corehours.batch.CountingTasklet;
import org.corehours.bills.Bill;
import org.corehours.host.Console;
import org.corehours.host.Warnings;
import org.corehours.ledger.Ledger;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;

/** Renders the drafted bill. With {@code --close} it stores the bill, and then publishes what has been stored. */
record CloseTasklet(
        ReportRequest request,
        Settings settings,
        Archive archive,
        Supplier<Ledger> ledger,
        Supplier<Bill> draft,
        BillPublisher publisher,
        Console console,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {
        Bill bill = draft.get();
        publisher.lookUpPeopleOn(bill);
        Map<String, String> files = BillFiles.of(bill, publisher.renderer()::page);
        ClosedBills bills = archive.bills();
        if (!request.mode().isDurable()) {
            publisher.publish(bill, files, false);
            return new Counts(bill.lines().size(), 0);
        }
        // Another process may have closed the month between the choice of this job and the taking of the lock.
        if (!bills.has(bill.month())) {
            // The history comes first, because once the bill is closed, a repeated command reads no jobs.
            archive.publishHistory(ledger.get());
            bill.closing()
                    .orElseThrow()
                    .terms()
                    .forEach(terms -> archive.recordSponsorsOf(terms, settings.clusters(), warnings));
            bills.close(bill.month(), files);
            console.note("Closed " + bills.folderOf(bill.month()) + ".");
        }
        request.basePath().billRegister().update(request.forced().contains(Safeguard.STATE));
        Bill closed = bills.find(bill.month()).orElseThrow();
        publisher.publish(closed, bills.filesOf(closed), true);
        return new Counts(bill.lines().size(), files.size());
    }
}
