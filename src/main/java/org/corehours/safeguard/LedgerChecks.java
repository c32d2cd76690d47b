package org.corehours.safeguard;

import java.util.List;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.people.Directory;
import org.corehours.sacct.ReadStatistics;
import org.corehours.settings.Settings;
import org.corehours.usage.Amounts;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Totals;

/** The checks that every job applies to its ledger, whichever report it then makes. */
public record LedgerChecks(Settings settings, Directory directory, Warnings warnings) {
    /** Fails if the table does not add up, warns of doubtful settings, and returns the objection of the canary. */
    public List<Objection> apply(Ledger ledger, ExportTotals totals) {
        requireConsistent(ledger, totals);
        idleClusters(ledger)
                .forEach(cluster -> warnings.add("the cluster " + cluster
                        + " is in accounting.clusters and has no jobs; is it spelt as in sacctmgr?"));
        directory.remarks(totals.usage().keys()).forEach(warnings::add);
        return directory.canaryProblem().map(problem -> new Objection(Safeguard.CANARY, problem)).stream()
                .toList();
    }

    /** The clusters in {@code accounting.clusters} that have no run. sacct accepts a misspelt name without complaint. */
    public List<String> idleClusters(Ledger ledger) {
        return settings.accounting().namedClusters().stream()
                .filter(name -> !ledger.isRetired(
                        settings.clusters().name(settings.clusters().asInSlurm(name))))
                .filter(name -> ledger.table().rows().stream()
                        .noneMatch(row -> row.cluster()
                                .equalsIgnoreCase(settings.clusters().name(name))))
                .toList();
    }

    /** No option overrides this check, because a mismatch is a fault in corehours. */
    private static void requireConsistent(Ledger ledger, ExportTotals export) {
        ReadStatistics statistics = export.statistics();
        Amounts inTable = Totals.of(ledger.table().rows()).amounts();
        Amounts inMonths = ledger.months().stream().map(MonthUsage::amounts).reduce(Amounts.ZERO, Amounts::plus);
        if (!statistics.addsUp()
                || !export.usage().addsUp()
                || inTable.exceeds(inMonths)
                || inMonths.exceeds(inTable)) {
            throw Failure.failed(
                    "the usage table does not add up to the records that were read, so nothing was archived or sent; please report this");
        }
    }
}
