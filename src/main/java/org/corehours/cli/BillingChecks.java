package org.corehours.cli;

import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.corehours.billing.AllocationFile;
import org.corehours.billing.Tariff;
import org.corehours.bills.Adjustments;
import org.corehours.bills.FundsFile;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.request.BasePath;
import org.corehours.settings.BillingSettings;
import org.corehours.settings.Settings;
import org.corehours.slurm.SlurmLimits;

/** The checks of allocations and charges. They add their remarks to {@code advice}. */
record BillingChecks(Settings settings, Path basePath, Host host, ZoneId zone, Warnings warnings, List<String> advice) {

    /** Tries the funds of the last month and of this one, and looks for adjustments that came too late. */
    String charges(Tariff tariff) {
        BillingSettings billing = settings.billing();
        YearMonth month = YearMonth.from(host.today(zone));
        FundsFile file = FundsFile.read(billing.funds(), warnings);
        file.in(month.minusMonths(1));
        Adjustments adjustments =
                Adjustments.read(billing.adjustments(), tariff.currency(), settings.clusters(), warnings);
        adjustments.requireOnTimeFor(new BasePath(basePath).archive().bills().books(), settings.clusters());
        return "rates in " + tariff.currency() + ": " + tariff.rates().size() + "; accounts with funds: "
                + file.in(month).shares().size() + "; adjustments: "
                + adjustments.rows().size();
    }

    String allocations() {
        List<String> found = new ArrayList<>();
        settings.billing()
                .file()
                .ifPresent(file -> found.add(
                        AllocationFile.read(file, settings.clusters(), warnings).size() + " in " + file));
        if (settings.billing().fromSlurm()) {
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
