package org.corehours.app;

import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.corehours.allocations.AllocationFile;
import org.corehours.allocations.AllocationSettings;
import org.corehours.allocations.SlurmLimits;
import org.corehours.billing.Adjustments;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.ClosedBills;
import org.corehours.billing.FundsFile;
import org.corehours.billing.Tariff;
import org.corehours.ledger.Archive;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;

/** The checks of allocations and charges. They add their remarks to {@code advice}. */
record BillingChecks(
        Settings settings, Archive archive, Host host, ZoneId zone, Warnings warnings, List<String> advice) {

    /** Tries the funds of the last month and of this one, and looks for adjustments that came too late. */
    String charges(Tariff tariff) {
        BillingSettings billing = settings.get(BillingSettings.class);
        YearMonth month = YearMonth.from(host.today(zone));
        FundsFile file = FundsFile.read(billing.funds(), warnings);
        file.in(month.minusMonths(1));
        Adjustments adjustments =
                Adjustments.read(billing.adjustments(), tariff.currency(), settings.clusters(), warnings);
        adjustments.requireOnTimeFor(ClosedBills.in(archive).books(), settings.clusters());
        return "rates in " + tariff.currency() + ": " + tariff.rates().size() + "; accounts with funds: "
                + file.in(month).shares().size() + "; adjustments: "
                + adjustments.rows().size();
    }

    String allocations() {
        List<String> found = new ArrayList<>();
        settings.get(AllocationSettings.class)
                .file()
                .ifPresent(file -> found.add(
                        AllocationFile.read(file, settings.clusters(), warnings).size() + " in " + file));
        if (settings.get(AllocationSettings.class).fromSlurm()) {
            SlurmLimits.Found slurm = new SlurmLimits(settings.accounting(), settings.clusters(), host).read();
            advice.addAll(slurm.remarks());
            if (!slurm.gaps().isEmpty()) {
                throw Failure.failed("cannot read the limits of " + String.join("; and of ", slurm.gaps())
                        + (slurm.limits().isEmpty()
                                ? ""
                                : "; the other clusters have " + slurm.limits().size()));
            }
            found.add(slurm.limits().size() + " from Slurm's limits");
        }
        return String.join(", and ", found);
    }
}
