package org.corehours.billing;

import java.time.YearMonth;
import java.util.stream.Stream;
import org.corehours.launch.Guard;
import org.corehours.launch.Objection;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Archive;
import org.corehours.ledger.PastUsage;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;

/** The site's rates, funds and adjustments, and its closed bills. They are read before any long work begins. */
final class BillSources {
    final Today today;
    final Books closed;

    BillSources(BillTask bill, Request request, Settings settings, Archive archive, Guard guard, Warnings warnings) {
        guard.enforce(new BillRegister(archive, request.basePath())
                .problems().values().stream()
                        .map(problem -> new Objection(
                                Safeguard.STATE,
                                problem + ". Without it, its hours and corrections could be billed twice"))
                        .toList());
        Tariff tariff = settings.get(BillingSettings.class).tariff().orElseThrow();
        FundsFile funds = FundsFile.read(settings.get(BillingSettings.class).funds(), warnings);
        Adjustments adjustments = Adjustments.read(
                settings.get(BillingSettings.class).adjustments(), tariff.currency(), settings.clusters(), warnings);
        this.today =
                new Today(request.today(), request.rules().zone(), tariff, settings.clusters(), funds::in, adjustments);
        // Another process may have closed this month while this one was waiting for the lock.
        this.closed = new Books(ClosedBills.in(archive).books().bills().stream()
                .filter(each -> !each.month().equals(bill.month()))
                .toList());

        funds.in(bill.month());
        adjustments.requireOnTimeFor(closed, settings.clusters());
        adjustments.leftBehind(bill.month(), closed.months()).forEach(warnings::add);
        if (!closed.months().isEmpty() && !closed.months().contains(bill.month().minusMonths(1))) {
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
        return closed.months().subSet(month.minusMonths(PastUsage.MONTHS_BEFORE), month).stream()
                .filter(earlier -> refundsJobs && closed.termsOf(earlier).isEmpty());
    }
}
