package org.corehours.reports.centre;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.usage.Affiliation;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.UsageKey;

/**
 * Says which department some hours belong to.
 *
 * @param byAccount whether Slurm's accounts are shown instead of departments, because no department is known
 */
record Departments(boolean byAccount) {
    static Departments of(List<HistoryRow> rows) {
        return new Departments(
                rows.stream().allMatch(row -> row.affiliation().department().isEmpty()));
    }

    /** Returns an empty string if the hours have no department. */
    String nameOf(UsageKey key, Affiliation affiliation) {
        return byAccount ? key.account() : affiliation.department();
    }

    SortedMap<String, List<HistoryRow>> group(List<HistoryRow> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> nameOf(row.key(), row.affiliation()), TreeMap::new, Collectors.toList()));
    }

    String label(String name) {
        return name.isEmpty() ? "No " + word() : name;
    }

    String word() {
        return byAccount ? "account" : "department";
    }
}
