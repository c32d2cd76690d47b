package org.corehours.report.data;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Allocation;
import org.corehours.billing.AllocationUse;
import org.corehours.ledger.Lineage;
import org.corehours.people.Directory;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageRow;

/** Decides which reports show each allocation. */
final class AllocationShares {
    private final List<AllocationUse> all;
    private final Lineage lineage;
    private final Directory directory;

    /** The positions in {@code all} of the allocations of each account, whose name is in lower case. */
    private final Map<String, List<Integer>> byAccount = new HashMap<>();

    AllocationShares(List<AllocationUse> all, Lineage lineage, Directory directory) {
        this.all = all;
        this.lineage = lineage;
        this.directory = directory;
        for (int at = 0; at < all.size(); at++) {
            for (String account : all.get(at).allocation().accounts()) {
                byAccount
                        .computeIfAbsent(account.toLowerCase(Locale.ROOT), absent -> new ArrayList<>())
                        .add(at);
            }
        }
    }

    /** Returns warnings about allocations whose use is not exact, or which appear in no report. */
    List<String> warnings(LocalDate today) {
        List<String> warnings = new ArrayList<>();
        all.stream()
                .flatMap(use -> use.lacking().stream())
                // Only days that are over can be archived.
                .filter(days -> days.first().isBefore(today))
                .map(days -> days.contains(today) ? new Period(days.first(), today.minusDays(1)) : days)
                .distinct()
                .forEach(days -> warnings.add(
                        "some allocations say \"at least\", since days are not on record; to fill them in: corehours report sponsors --archive "
                                + days.asOptions()));
        for (AllocationUse use : all) {
            Allocation allocation = use.allocation();
            String name = "the " + Allocation.nameOf(allocation.resource()) + " allocation of "
                    + String.join(", ", allocation.accounts());
            if (allocation.isFromFile()
                    && use.usedSeconds() == 0
                    && use.lacking().isEmpty()) {
                warnings.add(name + " has no use on record; are its account and cluster spelt as in Slurm?");
            }
            if (allocation.isFromFile() && owners(allocation).isEmpty()) {
                warnings.add(name + " is in no sponsor's report; give it a sponsor in allocations.file");
            }
        }
        return warnings;
    }

    private Set<Party> owners(Allocation allocation) {
        return allocation
                .sponsor()
                .map(netid -> Set.of(Party.person(netid)))
                .orElseGet(() -> allocation.accounts().stream()
                        .flatMap(account ->
                                directory.ownerOf(allocation.cluster().orElse(""), account).stream())
                        .collect(Collectors.toSet()));
    }

    Map<Party, List<AllocationUse>> bySponsor() {
        Map<Party, List<AllocationUse>> own = new HashMap<>();
        all.forEach(use -> owners(use.allocation())
                .forEach(owner ->
                        own.computeIfAbsent(owner, absent -> new ArrayList<>()).add(use)));
        return own;
    }

    /** The allocations that some of these rows ran under. */
    List<AllocationUse> usedBy(List<UsageRow> rows) {
        return all.isEmpty()
                ? all
                : rows.stream()
                        .flatMap(this::usedBy)
                        .distinct()
                        .sorted()
                        .map(all::get)
                        .toList();
    }

    private Stream<Integer> usedBy(UsageRow row) {
        return row.accounts().stream()
                .flatMap(account -> lineage.of(row.cluster(), account).stream())
                .flatMap(account -> byAccount.getOrDefault(account.toLowerCase(Locale.ROOT), List.of()).stream())
                .filter(at -> all.get(at).allocation().isOn(row.cluster())
                        && all.get(at).allocation().isOpenTo(row.netid()));
    }
}
