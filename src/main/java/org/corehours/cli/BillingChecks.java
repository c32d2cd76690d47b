package org.corehours.cli;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.AllocationFile;
import org.corehours.bills.Adjustments;
import org.corehours.bills.FundsFile;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.ingest.SacctExport;
import org.corehours.mail.Smtp;
import org.corehours.people.Directory;
import org.corehours.report.data.UnmatchedEntries;
import org.corehours.report.template.SiteNotices;
import org.corehours.report.template.Templates;
import org.corehours.request.BasePath;
import org.corehours.sacct.Export;
import org.corehours.sacct.JobSource;
import org.corehours.sacct.ReadStatistics;
import org.corehours.sacct.RecordOutcome;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.settings.BillingSettings;
import org.corehours.settings.Settings;
import org.corehours.slurm.GpuAccounting;
import org.corehours.slurm.SlurmLimits;
import org.corehours.slurm.Sreport;
import org.corehours.state.RunLock;
import org.corehours.storage.Quota;
import org.corehours.storage.Storage;
import org.corehours.tools.script.SbatchTemplates;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageByKind;
import org.corehours.usage.UsageKey;

/** The checks of allocations, funds and adjustments. They add their remarks to {@code advice}. */
record BillingChecks(Settings settings, Path basePath, Host host, ZoneId zone, Warnings warnings, List<String> advice) {
    boolean hasBillFiles() {
        return settings.billing().funds().isPresent()
                || settings.billing().adjustments().isPresent();
    }

    /** Tries the funds of the last month and of this one, and looks for adjustments that came too late. */
    String bills() {
        BillingSettings billing = settings.billing();
        YearMonth month = YearMonth.from(LocalDate.ofInstant(host.clock().instant(), zone));
        FundsFile file = FundsFile.read(billing.funds(), warnings);
        file.in(month.minusMonths(1));
        Adjustments adjustments = Adjustments.read(
                billing.adjustments(), billing.tariff().orElseThrow().currency(), settings.clusters(), warnings);
        adjustments.requireOnTimeFor(new BasePath(basePath).archive().bills().all(settings.clusters()));
        return "accounts with funds: " + file.in(month).shares().size() + "; adjustments: "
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
            if (!slurm.leftOut().isEmpty()) {
                throw Failure.failed("cannot read the limits of " + String.join("; and of ", slurm.leftOut())
                        + (slurm.limits().isEmpty()
                                ? ""
                                : "; the other clusters have " + slurm.limits().size()));
            }
            found.add(slurm.limits().size() + " from Slurm's limits");
        }
        return String.join(", and ", found);
    }

    boolean hasAllocations() {
        return settings.billing().hasAllocations();
    }
}
