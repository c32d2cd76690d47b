package org.corehours.reports.monthly;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Guard;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Mode;
import org.corehours.launch.Objection;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.ingest.LedgerChecks;
import org.corehours.platform.Failure;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;

/** Checks that the table adds up, and applies the safeguards that need the figures. */
@JobScoped
record GuardTasklet(Request request, Settings settings, Guard guard, LedgerChecks checks, ReportData data)
        implements CountingTasklet {

    @Override
    public Counts run() {
        List<Objection> objections = new ArrayList<>(checks.toPeople());
        requireReportsFor(request.delivery().only());
        objections.addAll(checks.toDays());
        objections.addAll(checks.toShortfalls());
        toFewRows().ifPresent(objections::add);
        if (data.audience().isAboutGroups()) {
            toUnsponsored().ifPresent(objections::add);
        }
        guard.enforceWithPostponed(objections);
        return new Counts(data.table().rows().size(), objections.size());
    }

    private Optional<Objection> toFewRows() {
        int rows = data.table().rows().size();
        int least = settings.safeguards().minRows();
        return rows < least
                ? Optional.of(new Objection(
                        Safeguard.FEW_ROWS,
                        "the usage table has " + rows + " rows, and safeguards.min-rows is " + least))
                : Optional.empty();
    }

    /** If no recipient is a person, everyone counts as unsponsored. Otherwise a mailing to nobody would mark the period as mailed. */
    private Optional<Objection> toUnsponsored() {
        int people = data.table().netids().size();
        int without = data.recipients().stream().allMatch(Recipient::isAccount)
                ? people
                : data.adminFacts().unsponsored().size();
        double most = settings.safeguards().maxUnsponsored();
        return (double) without / people > most
                ? Optional.of(new Objection(
                        Safeguard.UNSPONSORED,
                        without + " of " + people + " people have no sponsor, and safeguards.max-unsponsored is "
                                + most))
                : Optional.empty();
    }

    private void requireReportsFor(Set<NetId> only) {
        Set<NetId> unknown = new LinkedHashSet<>(only);
        boolean oneOff = request.mode() == Mode.ONE_OFF;
        data.recipients().stream()
                .filter(recipient -> !oneOff || recipient.getsMail())
                .forEach(recipient -> unknown.remove(recipient.netid()));
        if (!unknown.isEmpty()) {
            throw Failure.badInput((oneOff ? "" : "--only: ") + "there is no " + data.type() + " report for "
                    + NetId.join(unknown) + " in this period");
        }
    }
}
