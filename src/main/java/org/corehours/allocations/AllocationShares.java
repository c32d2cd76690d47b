package org.corehours.allocations;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.ledger.DayState;
import org.corehours.ledger.Ledger;
import org.corehours.people.Directory;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageRow;

/** Decides which reports show each allocation. */
public final class AllocationShares {
    private final List<AllocationUse> all;
    private final Ledger ledger;
    private final Directory directory;

    /** The positions in {@code all} of the allocations of each account, whose name is in lower case. */
    private final Map<String, List<Integer>> byAccount = new HashMap<>();

    public AllocationShares(List<AllocationUse> all, Ledger ledger, Directory directory) {
        this.all = all;
        this.ledger = ledger;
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
    public List<String> warnings(LocalDate today) {
        List<String> warnings = new ArrayList<>();
        List<Period> explained = ledger.possibleAbsences().stream()
                .map(gap -> gap.days().inWholeHalfMonths())
                .toList();
        all.stream()
                .filter(AllocationUse::isKnown)
                .flatMap(use -> use.lacking().stream())
                // Archiving the days before a new cluster would change nothing, and they have a warning of their own.
                .filter(days -> explained.stream().noneMatch(absence -> absence.contains(days)))
                // Only days that are over can be archived.
                .filter(days -> days.first().isBefore(today))
                .map(days -> days.contains(today) ? new Period(days.first(), today.minusDays(1)) : days)
                .distinct()
                .forEach(days -> warnings.add(
                        "some allocations say \"at least\", since days are not on record; to fill them in: corehours report sponsors --archive "
                                + days.asOptions() + ifBeforeFirstJob(days)));
        for (AllocationUse use : all) {
            Allocation allocation = use.allocation();
            String name = "the " + Allocation.nameOf(allocation.resource()) + " allocation of "
                    + String.join(", ", allocation.accounts());
            if (!use.isKnown()) {
                warnings.add(
                        name
                                + " has no known use: the account itself has no jobs, and Slurm does not say which accounts are below it");
            } else if (allocation.isFromFile()
                    && use.usedSeconds() == 0
                    && use.lacking().isEmpty()
                    && !use.others().hasAny()) {
                warnings.add(name + " has no use on record; are its account and cluster spelt as in Slurm?");
            }
            if (allocation.isFromFile() && owners(allocation).isEmpty()) {
                warnings.add(name + " is in no sponsor's report; give it a sponsor in allocations.file");
            }
        }
        return warnings;
    }

    /** No export can fill the days before a centre's first job, because they look like days that Slurm has purged. */
    private String ifBeforeFirstJob(Period days) {
        return ledger.record().stream()
                .flatMap(half -> half.days().days())
                .filter(day ->
                        ledger.clusters().stream().anyMatch(cluster -> ledger.state(cluster, day) == DayState.RECORDED))
                .findFirst()
                .filter(days.first()::isBefore)
                .map(first -> " (if no job ran before " + first
                        + ", move the start of those allocations to that day instead)")
                .orElse("");
    }

    private Set<Party> owners(Allocation allocation) {
        return ownersOf(allocation, directory);
    }

    public static Set<Party> ownersOf(Allocation allocation, Directory directory) {
        Stream<Party> owners = allocation.sponsors().isEmpty()
                ? allocation.accounts().stream()
                        .flatMap(account ->
                                directory.ownerOf(allocation.cluster().orElse(""), account).stream())
                : allocation.sponsors().stream().map(Party::person);
        return owners.collect(Collectors.toSet());
    }

    public Map<Party, List<AllocationUse>> bySponsor() {
        Map<Party, List<AllocationUse>> own = new HashMap<>();
        all.forEach(use -> owners(use.allocation())
                .forEach(owner ->
                        own.computeIfAbsent(owner, absent -> new ArrayList<>()).add(use)));
        return own;
    }

    /** The allocations that some of these rows ran under. */
    public List<AllocationUse> usedBy(List<UsageRow> rows) {
        return all.isEmpty()
                ? all
                : rows.stream()
                        .flatMap(this::usedBy)
                        .distinct()
                        .sorted()
                        .map(all::get)
                        .toList();
    }

    /** The sponsors of allocations that other accounts draw on. They get a report even if their own group ran no job. */
    public List<Party> sponsorsOfParents(Map<Party, List<AllocationUse>> bySponsor) {
        if (bySponsor.isEmpty()) {
            return List.of();
        }
        Set<AllocationUse> inUse = Collections.newSetFromMap(new IdentityHashMap<>());
        inUse.addAll(usedBy(ledger.table().rows()));
        return bySponsor.entrySet().stream()
                .filter(own -> !own.getKey().isAccount())
                .filter(own -> own.getValue().stream()
                        .filter(use -> use.allocation().grantedSeconds() > 0
                                && !use.allocation().isOfQos())
                        .anyMatch(use -> inUse.contains(use)
                                || use.allocation().accounts().stream().anyMatch(directory::isParent)))
                .map(Map.Entry::getKey)
                .toList();
    }

    private Stream<Integer> usedBy(UsageRow row) {
        return row.accounts().stream()
                .flatMap(account -> ledger.lineageOf(row.cluster(), account))
                .flatMap(account -> byAccount.getOrDefault(account.toLowerCase(Locale.ROOT), List.of()).stream())
                .filter(at -> all.get(at).allocation().isOn(row.cluster())
                        && all.get(at).allocation().isOpenTo(row.netid()));
    }
}
