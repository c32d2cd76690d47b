package org.corehours.people;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Sheet;
import org.corehours.platform.Warnings;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;

/** people.csv: a row for each person, and a further one for each cluster on which they have another sponsor. */
final class PeopleFile implements PeopleSource {
    private static final List<String> COLUMNS =
            List.of("netid", "name", "email", "uid", "sponsor", "cluster", "department");

    private final ClusterRules clusters;
    private final Map<NetId, Person> people = new LinkedHashMap<>();

    PeopleFile(Path file, ClusterRules clusters, Warnings warnings) {
        this.clusters = clusters;
        Sheet sheet = Sheet.read(file, COLUMNS);
        sheet.warnOfUnknownHeadings(file, COLUMNS, warnings);
        Map<NetId, List<Sheet.Row>> rows = new HashMap<>();
        sheet.rows()
                .forEach(row -> rows.computeIfAbsent(NetId.of(row.required("netid")), absent -> new ArrayList<>())
                        .add(row));
        // People are sorted, so that if two share a UID, the same person always owns its files.
        rows.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(NetId::inLowerCase, NetId.ORDER)))
                .forEach(own -> people.put(own.getKey(), person(own.getKey(), own.getValue())));
    }

    private Person person(NetId netid, List<Sheet.Row> rows) {
        Map<String, List<Sheet.Row>> byCluster = rows.stream().collect(Collectors.groupingBy(this::cluster));
        Map<String, NetId> sponsors = new TreeMap<>();
        byCluster.forEach((cluster, same) -> agreed(same, "the sponsor of " + netid, row -> row.optional("sponsor"))
                .ifPresent(sponsor -> sponsors.put(cluster, NetId.of(sponsor))));
        Optional<NetId> sponsor = Optional.ofNullable(sponsors.remove(""));
        return new Person(
                netid,
                agreed(rows, "the name of " + netid, row -> row.optional("name")),
                agreed(rows, "the email of " + netid, row -> row.optional("email")),
                agreed(
                        rows,
                        "the uid of " + netid,
                        row -> row.optionalNumber("uid").map(BigInteger::toString)),
                agreed(rows, "the department of " + netid, row -> row.optional("department")),
                sponsor,
                sponsors);
    }

    /**
     * Returns the cluster's own name and not an alias, so that rows for two of its aliases must agree. An empty name
     * means all clusters.
     */
    private String cluster(Sheet.Row row) {
        String typed = row.optional("cluster").orElse("");
        if (typed.chars().anyMatch(c -> ",;|".indexOf(c) >= 0)) {
            throw row.error("\"" + typed + "\" is not one cluster; give each a row of its own");
        }
        return clusters.name(clusters.name(typed).toLowerCase(Locale.ROOT)).toLowerCase(Locale.ROOT);
    }

    private static Optional<String> agreed(
            List<Sheet.Row> rows, String what, Function<Sheet.Row, Optional<String>> fact) {
        List<Sheet.Row> withValue =
                rows.stream().filter(row -> fact.apply(row).isPresent()).toList();
        Optional<String> first = withValue.stream().findFirst().flatMap(fact);
        for (Sheet.Row row : withValue) {
            if (!fact.apply(row).orElseThrow().equalsIgnoreCase(first.orElseThrow())) {
                throw row.contradicts(withValue.get(0), what);
            }
        }
        return first;
    }

    @Override
    public List<Person> find(Collection<NetId> netids) {
        return netids.stream()
                .flatMap(netid -> Stream.ofNullable(people.get(netid)))
                .toList();
    }

    @Override
    public List<Person> findByUid(Collection<String> uids) {
        Set<String> wanted = new HashSet<>(uids);
        return people.values().stream()
                .filter(person -> person.uid().filter(wanted::contains).isPresent())
                .toList();
    }
}
