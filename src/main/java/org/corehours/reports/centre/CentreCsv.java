package org.corehours.reports.centre;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.corehours.platform.SafeCsv;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.Party;

/** The two tables that go beside the page. A cell is empty where its figure is not known. */
final class CentreCsv {
    private static final List<String> DEPARTMENTS = List.of(
            "month",
            "department",
            "sponsor",
            "cluster",
            "cpu-seconds",
            "gpu-seconds",
            "billing-seconds",
            "jobs",
            "people");
    private static final List<String> UTILISATION =
            List.of("month", "cluster", "resource", "used-seconds", "capacity-seconds", "down-seconds");

    private record Line(String department, String sponsor, String cluster, boolean fromHistory) {
        static final Comparator<Line> ORDER = Comparator.comparing(Line::department)
                .thenComparing(Line::sponsor)
                .thenComparing(Line::cluster);
    }

    private CentreCsv() {}

    static String departments(CentreFigures figures) {
        StringBuilder text = new StringBuilder(SafeCsv.line(DEPARTMENTS));
        for (CentreMonth month : figures.months) {
            boolean gpusUnknown = figures.hasGpus() && !figures.recordsGpusIn(month);
            SortedMap<Line, List<HistoryRow>> lines = new TreeMap<>(Line.ORDER);
            month.clusters()
                    .forEach((cluster, part) -> part.rows()
                            .forEach(row -> lines.computeIfAbsent(
                                            new Line(
                                                    figures.departments.nameOf(row.key(), row.affiliation()),
                                                    row.sponsor().map(Party::id).orElse(""),
                                                    cluster,
                                                    part.fromHistory()),
                                            absent -> new ArrayList<>())
                                    .add(row)));
            lines.forEach((line, rows) -> {
                Tally tally = Tally.of(rows);
                text.append(SafeCsv.line(List.of(
                        month.month(),
                        line.department(),
                        line.sponsor(),
                        line.cluster(),
                        tally.amounts().cpu(),
                        gpusUnknown ? "" : tally.amounts().gpu(),
                        tally.amounts().cell(Measure.BILLING),
                        line.fromHistory() ? "" : tally.jobs(),
                        tally.people())));
            });
        }
        return text.toString();
    }

    static String utilisation(CentreFigures figures) {
        StringBuilder text = new StringBuilder(SafeCsv.line(UTILISATION));
        for (int at = 0; at < figures.months.size(); at++) {
            for (Utilisation each : figures.utilisation) {
                Utilisation.Month month = each.months().get(at);
                if (month.capacity().isPresent() && each.model().isEmpty()) {
                    text.append(SafeCsv.line(List.of(
                            month.of().month(),
                            each.cluster(),
                            each.resource().name().toLowerCase(Locale.ROOT),
                            cell(month.used()),
                            cell(month.capacity()),
                            cell(month.down()))));
                }
            }
        }
        return text.toString();
    }

    private static String cell(OptionalLong seconds) {
        return seconds.isPresent() ? Long.toString(seconds.getAsLong()) : "";
    }
}
