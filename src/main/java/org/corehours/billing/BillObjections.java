package org.corehours.billing;

import java.time.YearMonth;
import java.util.List;
import org.corehours.launch.Objection;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Ledger;
import org.corehours.platform.Names;
import org.corehours.settings.SafeguardSettings;
import org.corehours.usage.Period;

/** The safeguards that only a bill has, for the days and the records of the month that is billed. */
record BillObjections(Ledger ledger, SafeguardSettings limits) {
    private static final int MOST_NAMED = 5;

    /** A report goes out with lower bounds if a cluster may be new or retired. A bill waits until somebody says which. */
    List<Objection> toAbsences() {
        return ledger.possibleAbsences().stream()
                .filter(gap -> limits.maxGapDays() > 0 && gap.days().overlaps(ledger.period()))
                .map(gap -> new Objection(
                        Safeguard.GAP,
                        gap.cluster().orElseThrow() + " has no record from "
                                + gap.days().cutTo(ledger.period()).inDigits() + ", although other clusters have"))
                .toList();
    }

    List<Objection> toLostDays() {
        return objection(
                Safeguard.GAP,
                YearMonth.from(ledger.period().first()),
                "a file of the store is damaged, so runs may be missing from ",
                ledger.days().lostDays().stream().map(Period::inDigits).toList());
    }

    static List<Objection> toRejections(YearMonth month, List<String> rejected) {
        return objection(
                Safeguard.REJECTED,
                month,
                "the hours of these records are unknown, because they cannot be read: ",
                rejected);
    }

    private static List<Objection> objection(Safeguard safeguard, YearMonth month, String start, List<String> names) {
        return names.isEmpty()
                ? List.of()
                : List.of(new Objection(safeguard, "in " + month + ", " + start + Names.some(names, MOST_NAMED)));
    }
}
