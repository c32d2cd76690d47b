package org.corehours.reports.monthly;

import static org.corehours.platform.Language.NUMBERS;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.corehours.billing.Charge;
import org.corehours.billing.ChargeSum;
import org.corehours.mail.Capped;
import org.corehours.reports.Groupings;
import org.corehours.usage.Hours;
import org.corehours.usage.NetId;
import org.corehours.usage.Totals;

/** The use of one member of a group, summed over all clusters. An efficiency that was not measured is empty. */
record PersonView(
        String netid,
        String name,
        String cpuHours,
        String share,
        String cpuEfficiency,
        String gpuHours,
        String gpuEfficiency,
        String charge) {
    static Capped<PersonView> of(OwnFigures own, ReportData data, int mostRows) {
        Map<NetId, List<Charge>> charges = own.charges().stream()
                .collect(Collectors.groupingBy(line -> line.key().netid()));

        long groupHours = Hours.of(own.rows()).cpu();
        return Capped.of(Groupings.byPerson(own.rows()), mostRows, rows -> {
            NetId netid = rows.get(0).netid();
            Hours hours = Hours.of(rows);
            Totals totals = Totals.of(rows);
            return new PersonView(
                    netid.toString(),
                    data.nameOf(netid),
                    NUMBERS.grouped(hours.cpu()),
                    NUMBERS.share((double) hours.cpu(), (double) groupHours),
                    NUMBERS.percent(totals.cpu()),
                    totals.amounts().gpu() == 0 ? "" : NUMBERS.grouped(hours.gpu()),
                    NUMBERS.percent(totals.gpu()),
                    ChargeSum.of(charges.getOrDefault(netid, List.of())).amount());
        });
    }
}
