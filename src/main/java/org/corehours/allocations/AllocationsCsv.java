package org.corehours.allocations;

import java.time.LocalDate;
import java.util.List;
import org.corehours.ledger.SideTable;
import org.corehours.usage.Period;

/** The table {@code allocation-use.csv}. If {@code not-on-record} names some days, {@code used-hours} is a lower bound. */
public final class AllocationsCsv {
    private static final String HEADER =
            "account, cluster, resource, source, granted-hours, used-hours, as-of, runs-out, not-on-record, qos";

    private AllocationsCsv() {}

    public static SideTable table(List<AllocationUse> uses) {
        return SideTable.of("allocation-use", HEADER, uses, AllocationsCsv::cells);
    }

    private static List<?> cells(AllocationUse use) {
        Allocation allocation = use.allocation();
        return List.of(
                String.join(",", allocation.accounts()),
                allocation.cluster().orElse(""),
                allocation.resourceName(),
                allocation.source(),
                SideTable.hours(allocation.grantedSeconds()),
                use.isKnown() ? SideTable.hours(use.usedSeconds()) : "",
                use.asOf(),
                use.runsOut().map(LocalDate::toString).orElse(""),
                use.lacking().map(Period::inDigits).orElse(""),
                allocation.qos().orElse(""));
    }
}
