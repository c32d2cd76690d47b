package org.corehours.batch.bill;

import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.archive.Archive;
import org.corehours.billing.Tariff;
import org.corehours.bills.Adjustments;
import org.corehours.bills.Bill;
import org.corehours.bills.FundsFile;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.request.BillRequest;
import org.corehours.settings.Settings;

/** The site's rates, funds and adjustments, and its closed bills. They are read before any long work begins. */
final class BillSources {
    final Tariff tariff;
    final FundsFile funds;
    final Adjustments adjustments;
    final List<Bill> closed;

    BillSources(BillRequest bill, Settings settings, Archive archive, Warnings warnings) {
        this.tariff = settings.billing().tariff().orElseThrow();
        this.funds = FundsFile.read(settings.billing().funds(), warnings);
        this.adjustments =
                Adjustments.read(settings.billing().adjustments(), tariff.currency(), settings.clusters(), warnings);
        this.closed = archive.bills().all(settings.clusters());
        funds.in(bill.month());
        adjustments.requireOnTimeFor(closed);
        Set<YearMonth> months = closed.stream().map(Bill::month).collect(Collectors.toSet());
        adjustments.leftBehind(bill.month(), months).forEach(warnings::add);
        if (!months.contains(bill.month().minusMonths(1))) {
            warnings.add(
                    "the month before, " + bill.month().minusMonths(1) + ", was not closed, so no bill has its hours");
        }
        bill.corrected().forEach(month -> requireCorrectable(month, bill.month()));
    }

    private void requireCorrectable(YearMonth corrected, YearMonth month) {
        Bill earlier = closed.stream()
                .filter(each -> each.month().equals(corrected))
                .findFirst()
                .orElseThrow(() -> Failure.badInput("--correct: " + corrected
                        + " is not closed; close it with: corehours bill --close --month " + corrected));
        if (!earlier.currency().equals(tariff.currency())) {
            throw Failure.badInput("--correct: " + corrected + " was billed in " + earlier.currency()
                    + ", and charges.currency is now " + tariff.currency());
        }
        if (closed.stream().anyMatch(each -> each.month().isAfter(month))) {
            throw Failure.badInput("--correct: a month after " + month
                    + " is closed already; put the correction on the next bill instead");
        }
    }

    /** The closed bills that a credit or a correction can refer to. Amounts in another currency cannot be compared. */
    List<Bill> comparable() {
        return closed.stream()
                .filter(each -> each.currency().equals(tariff.currency()))
                .toList();
    }
}
