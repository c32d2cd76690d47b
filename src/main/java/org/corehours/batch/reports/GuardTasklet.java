package org.corehours.batch.reports;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.ingest.RunImport;
import org.corehours.host.Failure;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.report.data.ReportData;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.LedgerChecks;
import org.corehours.safeguard.Objection;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;

/** Checks that the table adds up, and applies the safeguards that need the figures. */
record GuardTasklet(
        ReportRequest request,
        Settings settings,
        Guard guard,
        LedgerChecks checks,
        RunImport imported,
        Supplier<ExportTotals> totals,
        Supplier<Ledger> ledger,
        Supplier<ReportData> reportData)
        implements CountingTasklet {
    @Override
    public Counts run() {
        ReportData data = reportData.get();
        List<Objection> objections = new ArrayList<>(checks.apply(ledger.get(), totals.get()));
        requireReportsFor(request.delivery().only(), data);
        objections.addAll(
                Objection.toDays(ledger.get().days(), checks.idleClusters(ledger.get()), settings.safeguards()));
        objections.addAll(Objection.toFalls(imported.runs().falls()));
        objections.addAll(Objection.toFigures(data, settings.safeguards()));
        guard.enforce(objections);
        return new Counts(data.table().rows().size(), objections.size());
    }

    private void requireReportsFor(Set<NetId> only, ReportData data) {
        Set<NetId> unknown = new LinkedHashSet<>(only);
        boolean oneOff = request.mode() == Mode.ONE_OFF;
        data.recipients().stream()
                .filter(recipient -> !(oneOff && recipient.isAccount()))
                .forEach(recipient -> unknown.remove(recipient.netid()));
        if (!unknown.isEmpty()) {
            throw Failure.badInput((oneOff ? "" : "--only: ") + "there is no " + data.type() + " report for "
                    + NetId.join(unknown) + " in this period");
        }
    }
}
