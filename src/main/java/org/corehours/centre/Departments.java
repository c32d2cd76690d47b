package org.corehours.centre;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.people.Directory;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/**
 * Says which department some hours belong to.
 *
 * @param byAccount whether Slurm's accounts are shown instead of departments, because no department is known
 */
record Departments(boolean byAccount, Map<Owner, String> names) {

    /** The values that decide the department of a row. */
    record Owner(String cluster, String account, Optional<Party> sponsor) {}

    static Departments of(List<HistoryRow> rows, Directory directory) {
        Map<Owner, String> names = new HashMap<>();
        rows.forEach(row -> names.computeIfAbsent(
                new Owner(row.key().cluster(), row.key().account(), row.sponsor()),
                absent -> directory.departmentOf(row.key(), row.sponsor()).orElse("")));
        return new Departments(names.values().stream().allMatch(String::isEmpty), names);
    }

    /** Returns an empty string if the hours have no department. */
    String nameOf(UsageKey key, Optional<Party> sponsor) {
        return byAccount ? key.account() : names.getOrDefault(new Owner(key.cluster(), key.account(), sponsor), "");
    }

    SortedMap<String, List<HistoryRow>> group(List<HistoryRow> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> nameOf(row.key(), row.sponsor()), TreeMap::new, Collectors.toList()));
    }

    String label(String name) {
        return name.isEmpty() ? "No " + word() : name;
    }

    String word() {
        return byAccount ? "account" : "department";
    }
}
