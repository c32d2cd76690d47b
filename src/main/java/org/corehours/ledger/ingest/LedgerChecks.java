package org.corehours.ledger.ingest;

import java.util.ArrayList;
import java.util.List;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Objection;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Gap;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.Shortfall;
import org.corehours.people.Directory;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.records.ReadStatistics;
import org.corehours.settings.Settings;
import org.corehours.usage.Amounts;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Totals;

/** The checks that every job applies to its ledger, whichever report it then makes. */
@JobScoped
public record LedgerChecks(
        Ledger ledger, RunTotals totals, MergedRuns runs, Settings settings, Directory directory, Warnings warnings) {

    /** Fails if the table does not add up, warns of doubtful settings, and returns the objection of the canary. */
    public List<Objection> toPeople() {
        requireConsistent(ledger, totals);
        idleClusters()
                .forEach(cluster -> warnings.add("the cluster " + cluster
                        + " is in accounting.clusters and has no jobs; is it spelt as in sacctmgr?"));
        directory.remarks(totals.usage().keys()).forEach(warnings::add);
        return directory.canaryProblem().map(problem -> new Objection(Safeguard.CANARY, problem)).stream()
                .toList();
    }

    /** Returns the objections to an input that has much less than the store. */
    public List<Objection> toShortfalls() {
        return runs.shortfalls().stream().map(LedgerChecks::shortfall).toList();
    }

    /** Returns the objections to a period whose days seem to lack runs. */
    public List<Objection> toDays() {
        List<Objection> objections = new ArrayList<>();
        if (settings.safeguards().maxGapDays() > 0) {
            ledger.days().newGaps().forEach(gap -> objections.add(gap(gap)));
        }
        idleClusters()
                .forEach(cluster -> objections.add(
                        new Objection(Safeguard.GAP, cluster + " is in accounting.clusters and has no run")));
        return objections;
    }

    private Objection gap(Gap gap) {
        return new Objection(
                Safeguard.GAP,
                gap.cluster()
                                .map(cluster -> cluster + ", which is busy on other days,")
                                .orElse("the whole input ("
                                        + String.join(", ", ledger.days().activeClusters()) + ")")
                        + " has no run from " + gap.days().inDigits() + " ("
                        + gap.days().length()
                        + " days, and safeguards.max-gap-days is "
                        + settings.safeguards().maxGapDays()
                        + "), or only long ones from other days, so its hours may be missing");
    }

    private static Objection shortfall(Shortfall lack) {
        return new Objection(
                Safeguard.HISTORY,
                "the stored runs of " + lack.cluster() + " from " + lack.days().inDigits() + " have "
                        + lack.fromSeconds() + " " + lack.measure().column() + ", and the input has only "
                        + lack.toSeconds()
                        + " of those; no purge explains that, so the input may lack jobs, or have its times in another zone");
    }

    /** The clusters in {@code accounting.clusters} that have no run. sacct accepts a misspelt name without complaint. */
    private List<String> idleClusters() {
        return settings.accounting().namedClusters().stream()
                .filter(name -> !ledger.isRetired(
                        settings.clusters().name(settings.clusters().asInSlurm(name))))
                .filter(name -> ledger.table().rows().stream()
                        .noneMatch(row -> row.cluster()
                                .equalsIgnoreCase(settings.clusters().name(name))))
                .toList();
    }

    /** No option overrides this check, because a mismatch is a fault in corehours. */
    private static void requireConsistent(Ledger ledger, RunTotals export) {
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
