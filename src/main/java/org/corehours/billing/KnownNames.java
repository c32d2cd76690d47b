package org.corehours.billing;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.corehours.ledger.HalfMonth;
import org.corehours.usage.HistoryRow;

/** The clusters, partitions, QOSs and accounts that the ledger or Slurm's account tree has. */
final class KnownNames {
    final Set<String> clusters = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    final Set<String> partitions = new TreeSet<>();
    final Set<String> qoses = new TreeSet<>();
    final Set<String> accounts = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private record Descent(String account, String above) {}

    private final Set<Descent> descents = new HashSet<>();

    KnownNames(Collection<HalfMonth> record, Collection<String> accountsInSlurm) {
        accounts.addAll(accountsInSlurm);
        record.forEach(half -> half.clusters().values().forEach(cluster -> {
            cluster.rows().forEach(this::add);
            qoses.addAll(cluster.sums().dailyByQos().keySet());
        }));
    }

    void add(Tariff.Use use) {
        add(use.row());
        Optional.of(use.kind().qos()).filter(qos -> !qos.isEmpty()).ifPresent(qoses::add);
    }

    private void add(HistoryRow row) {
        clusters.add(row.key().cluster());
        partitions.add(row.key().partition());
        accounts.add(row.key().account());
        for (String above : row.affiliation().ancestors()) {
            accounts.add(above);
            descents.add(new Descent(row.key().account(), above));
        }
    }

    boolean isBelow(String account, String above) {
        return descents.contains(new Descent(account, above));
    }

    /** Describes an account that nothing has, with the nearest real name. The result is empty for a known account. */
    Optional<String> unknownAccount(String name) {
        return unknown("account", name, accounts, known -> known.equalsIgnoreCase(name) || name.equals(Selector.ROOT));
    }

    /** If the record has no name of this sort at all, it cannot show that a name is wrong. */
    static Optional<String> unknown(String sort, String name, Collection<String> known, Predicate<String> isMeant) {
        return known.stream().anyMatch(isMeant)
                ? Optional.empty()
                : known.stream()
                        .min(Comparator.comparing(real -> LevenshteinDistance.getDefaultInstance()
                                .apply(real.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT))))
                        .map(nearest -> "the " + sort + " " + name
                                + ", which nothing on record has; the nearest real name is " + nearest);
    }
}
