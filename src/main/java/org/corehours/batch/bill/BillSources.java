package org.corehours.batch.bill;

import java.time.YearMonth;
import java.util.stream.Stream;
import org.corehours.archive.Archive;
import org.corehours.billing.Tariff;
import org.corehours.bills.Adjustment;
import org.corehours.bills.Adjustments;
import org.corehours.bills.Bill;
import org.corehours.bills.Books;
import org.corehours.bills.FundsFile;
import org.corehours.bills.Today;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.ledger.Past;
import org.corehours.request.BillRequest;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Objection;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;

/** The site's rates, funds and adjustments, and its closed bills. They are read before any long work begins. */
final class BillSources {
    final Today today;
    final Books closed;

    BillSources(
            BillRequest bill,
            ReportRequest request,
            Settings settings,
            Archive archive,
            Guard guard,
            Warnings warnings) {
        guard.enforce(request.basePath().billRegister().problems().values().stream()
                .map(problem -> new Objection(
                        Safeguard.STATE, problem + ". Without it, its hours and corrections could be billed twice"))
                .toList());
        Tariff tariff = settings.billing().tariff().orElseThrow();
        FundsFile funds = FundsFile.read(settings.billing().funds(), warnings);
        Adjustments adjustments =
                Adjustments.read(settings.billing().adjustments(), tariff.currency(), settings.clusters(), warnings);
        this.today =
                new Today(request.today(), request.rules().zone(), tariff, settings.clusters(), funds::in, adjustments);
        // Another process may have closed this month while this one was waiting for the lock.
        this.closed = new Books(archive.bills().books().bills().stream()
                .filter(each -> !each.month().equals(bill.month()))
                .toList());

        funds.in(bill.month());
        adjustments.requireOnTimeFor(closed, settings.clusters());
        adjustments.leftBehind(bill.month(), closed.months()).forEach(warnings::add);
        if (!closed.months().contains(bill.month().minusMonths(1))) {
            warnings.add(
                    "the month before, " + bill.month().minusMonths(1) + ", was not closed, so no bill has its hours");
        }
        bill.corrected().forEach(this::requireCorrectable);
    }

    private void requireCorrectable(YearMonth corrected) {
        Bill earlier = closed.bills().stream()
                .filter(each -> each.month().equals(corrected))
                .findFirst()
                .orElseThrow(() -> Failure.badInput("--correct: " + corrected
                        + " is not closed; close it with: corehours bill --close --month " + corrected));
        if (!earlier.currency().equals(today.tariff().currency())) {
            throw Failure.badInput("--correct: " + corrected + " was billed in " + earlier.currency()
                    + ", and charges.currency is now " + today.tariff().currency());
        }
    }

    /** The months of the last year that a refund on this bill may need, and whose runs the store may never have been given. */
    Stream<YearMonth> mayLackRunsFor(YearMonth month) {
        boolean refundsJobs =
                !today.adjustments().in(month, Adjustment.Job.class).isEmpty();
        return closed.months().subSet(month.minusMonths(Past.MONTHS_BEFORE), month).stream()
                .filter(earlier -> refundsJobs && closed.termsOf(earlier).isEmpty());
    }
}
