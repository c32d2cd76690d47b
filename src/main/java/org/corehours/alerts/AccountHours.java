package org.corehours.alerts;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.corehours.ledger.AccountUse;
import org.corehours.ledger.Accounts;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.Ledger;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/**
 * What one account itself used on one cluster in the last {@link #DAYS} days.
 *
 * @param atLeast says that some of those days are not on record
 */
record AccountHours(String cluster, String account, Measure resource, long seconds, boolean atLeast) {
    static final int DAYS = 30;

    /** A resource that Slurm has not recorded is left out, because its use is not known to be 0. */
    static List<AccountHours> in(Ledger ledger) {
        Period days = daysOf(ledger);
        SortedMap<String, SortedSet<String>> accounts = new TreeMap<>();
        Set<String> withGpus = new HashSet<>();
        ledger.record().stream()
                .filter(half -> half.days().overlaps(days))
                .flatMap(HalfMonth::unsortedRows)
                .forEach(row -> {
                    accounts.computeIfAbsent(row.key().cluster(), absent -> new TreeSet<>())
                            .add(row.key().account().toLowerCase(Locale.ROOT));
                    if (row.amounts().gpu() > 0) {
                        withGpus.add(row.key().cluster());
                    }
                });
        List<AccountHours> uses = new ArrayList<>();
        accounts.forEach((cluster, names) -> names.forEach(account -> {
            for (Measure resource : Measure.grantable()) {
                AccountUse use = ledger.use(
                        new Accounts(List.of(account), false, Optional.of(cluster), Optional.empty()), days, resource);
                if (use.seconds() > 0
                        || (use.lacking().isEmpty() && (resource != Measure.GPU || withGpus.contains(cluster)))) {
                    uses.add(new AccountHours(
                            cluster,
                            account,
                            resource,
                            use.seconds(),
                            use.lacking().isPresent()));
                }
            }
        }));
        return uses;
    }

    static Period daysOf(Ledger ledger) {
        LocalDate last = ledger.period().last();
        return new Period(last.minusDays(DAYS - 1L), last);
    }
}
