package org.corehours.allocations;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.platform.Sheet;
import org.corehours.platform.TypedDate;
import org.corehours.platform.TypedNumber;
import org.corehours.platform.Unit;
import org.corehours.platform.Warnings;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;

/** The allocations that a site keeps by hand. */
public final class AllocationFile {
    private static final List<String> COLUMNS =
            List.of("account", "resource", "amount", "start", "end", "cluster", "label", "sponsor", "qos");
    private static final BigDecimal MOST_HOURS = BigDecimal.TEN.pow(15);
    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    private AllocationFile() {}

    public static List<Grant> read(Path file, ClusterRules clusters, Warnings warnings) {
        Sheet sheet = Sheet.read(file, COLUMNS, Sheet.Size.SMALL);
        sheet.warnOfUnknownHeadings(file, COLUMNS, warnings);
        List<Grant> grants = new ArrayList<>();
        Map<Grant, Sheet.Row> seen = new HashMap<>();
        TypedNumber amounts = sheet.numbersIn("amount", Unit.HOURS);
        TypedDate dates = sheet.datesIn("start", "end");
        for (Sheet.Row row : sheet.rows()) {
            Grant grant = grant(row, amounts, dates, clusters);
            Sheet.Row twin = seen.putIfAbsent(grant, row);
            if (twin != null) {
                warnings.add(file + ":" + row.line() + ": it repeats line " + twin.line()
                        + ", and both rows grant their hours; if that is meant, give one of them another label");
            }
            grants.add(grant);
        }
        return List.copyOf(grants);
    }

    private static Grant grant(Sheet.Row row, TypedNumber amounts, TypedDate dates, ClusterRules clusters) {
        BigDecimal hours = row.decimal("amount", amounts);
        if (hours.signum() < 0) {
            throw row.error("the amount " + row.required("amount") + " is less than 0");
        }
        if (hours.compareTo(MOST_HOURS) > 0) {
            throw row.error("the amount " + row.required("amount") + " is more hours than any cluster has");
        }
        LocalDate start = row.date("start", dates);
        LocalDate end = row.date("end", dates);
        if (end.isBefore(start)) {
            throw row.error("the end " + end + " is before the start " + start);
        }
        return new Grant(
                new Allocation(
                        List.of(row.slurmName("account").orElseThrow(() -> row.error("the account is empty"))),
                        row.slurmName("cluster").map(clusters::name),
                        resource(row),
                        hours.multiply(HOUR).setScale(0, RoundingMode.HALF_EVEN).longValue(),
                        Allocation.FROM_FILE,
                        row.optional("label"),
                        row.slurmName("sponsor").map(NetId::of).map(Set::of).orElse(Set.of()),
                        Set.of(),
                        Optional.empty(),
                        row.slurmName("qos")),
                new Period(start, end));
    }

    private static Measure resource(Sheet.Row row) {
        String typed = row.required("resource");
        return Measure.grantable().stream()
                .filter(measure -> Sheet.letters(Allocation.nameOf(measure)).equals(Sheet.letters(typed)))
                .findFirst()
                .orElseThrow(() -> row.error("the resource \"" + typed + "\" is none of "
                        + Measure.grantable().stream().map(Allocation::nameOf).collect(Collectors.joining(", "))));
    }
}
