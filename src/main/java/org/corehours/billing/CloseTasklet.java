package org.corehours.billing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Archive;
import org.corehours.ledger.HalfSponsors;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.Member;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.platform.Console;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Period;

/** Renders the drafted bill. With {@code --close} it stores the bill, and then publishes what has been stored. */
@JobScoped
record CloseTasklet(
        Request request,
        Settings settings,
        Archive archive,
        Ledger ledger,
        Bill bill,
        BillPublisher publisher,
        Console console,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {

        publisher.lookUpPeopleOn(bill);
        Map<String, String> files = BillFiles.of(bill, publisher.renderer()::page);
        ClosedBills bills = ClosedBills.in(archive);
        if (!request.mode().isDurable()) {
            publisher.publish(bill, files, false);
            return new Counts(bill.lines().size(), 0);
        }
        // Another process may have closed the month between the choice of this job and the taking of the lock.
        if (!bills.has(bill.month())) {
            // The history comes first, because once the bill is closed, a repeated command reads no jobs.
            archive.publishHistory(ledger);
            bill.closing().orElseThrow().terms().forEach(this::recordSponsorsOf);
            bills.close(bill.month(), files);
            console.note("Closed " + bills.folderOf(bill.month()) + ".");
        }
        new BillRegister(archive, request.basePath()).update(request.forced().contains(Safeguard.STATE));
        Bill closed = bills.find(bill.month()).orElseThrow();
        publisher.publish(closed, bills.filesOf(closed), true);
        return new Counts(bill.lines().size(), files.size());
    }

    /** Records the people of a month's terms whom its sponsors lack, so that the reports name the same sponsors as the bills. */
    private void recordSponsorsOf(Terms terms) {
        RecordedSponsors recorded = archive.sponsorsIn(terms.month(), settings.clusters(), warnings);
        List<Period> halves = Period.monthFrom(terms.month().atDay(1)).halfMonths();
        for (Period half : halves) {
            HalfSponsors before = recorded.in(half);
            Map<Member, Affiliation> members = new HashMap<>(before.members());
            terms.people().forEach((place, own) -> {
                if (halves.get(place.half()).equals(half)) {
                    members.putIfAbsent(Member.of(place.keyIn(settings.clusters())), own);
                }
            });
            if (members.size() > before.members().size()) {
                archive.sponsors().write(half, new HalfSponsors(before.origin(), members));
            }
        }
    }
}
