package org.corehours.safeguard;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.ledger.Ledger;
import org.corehours.settings.SafeguardSettings;
import org.corehours.text.Names;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/** The safeguards that only a bill has. They apply to the month that is billed, and to each month that is corrected. */
public record BillObjections(
        Ledger ledger, List<UsageKey> withRunaways, List<Charge> charges, SafeguardSettings limits) {
    private static final int MOST_NAMED = 5;

    public List<Objection> toFigures() {
        return Stream.of(lostDays(), runaways(), unpriced())
                .flatMap(Optional::stream)
                .toList();
    }

    /** A report goes out with lower bounds if a cluster may be new or retired. A bill waits until somebody says which. */
    public List<Objection> toAbsences() {
        return ledger.possibleAbsences().stream()
                .filter(gap -> limits.maxGapDays() > 0 && gap.days().overlaps(ledger.period()))
                .map(gap -> new Objection(
                        Safeguard.GAP,
                        gap.cluster().orElseThrow() + " has no record from "
                                + gap.days().cutTo(ledger.period()).inDigits() + ", although other clusters have"))
                .toList();
    }

    private Optional<Objection> lostDays() {
        return objection(
                Safeguard.GAP,
                "a file of the store is damaged, so runs may be missing from ",
                ledger.days().lostDays().stream().map(Period::inDigits).collect(Collectors.toCollection(TreeSet::new)));
    }

    private Optional<Objection> runaways() {
        SortedSet<String> owners = withRunaways.stream()
                .map(key -> key.netid() + " on " + key.cluster())
                .collect(Collectors.toCollection(TreeSet::new));
        return objection(
                Safeguard.RUNAWAY,
                "jobs are still running long after their time limits, so their hours are probably not real (sacctmgr show runawayjobs mends them). They belong to ",
                owners);
    }

    private Optional<Objection> unpriced() {
        return objection(
                Safeguard.UNPRICED,
                "these hours have no price: ",
                charges.stream()
                        .filter(charge -> charge.amount().isEmpty())
                        .map(charge -> charge.item() + " in " + charge.key().partition() + " on "
                                + charge.key().cluster())
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    private Optional<Objection> objection(Safeguard safeguard, String start, SortedSet<String> names) {

        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(new Objection(
                        safeguard,
                        "in " + YearMonth.from(ledger.period().first()) + ", " + start
                                + Names.some(names, MOST_NAMED)));
    }
}
