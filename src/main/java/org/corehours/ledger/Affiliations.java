package org.corehours.ledger;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Affiliation;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/**
 * The one rule that says whom the hours of a half month belong to.
 *
 * <p>A settled half month keeps the sponsors, departments and ancestors that are on record, and takes today's only for what
 * the record lacks. An open half month takes today's, and falls back on the month's record for someone who has left.
 */
public final class Affiliations {
    /** A sponsor does not depend on the partition, whose name can change in the settings. */
    private record Member(String cluster, NetId netid, String account) {
        static Member of(UsageKey key) {
            return new Member(key.cluster(), key.netid(), key.account());
        }
    }

    private record Group(String cluster, String account, Optional<Party> sponsor) {}

    private final People today;
    private final Past past;
    private final Predicate<Origin> isOpen;
    private final Map<Period, Map<Member, Affiliation>> recorded = new HashMap<>();

    /** The latest ancestors on record for each cluster and account. They serve an account that has been deleted. */
    private final Map<List<String>, List<String>> lastAncestors = new HashMap<>();

    private final Map<List<String>, List<String>> ancestorsToday = new HashMap<>();
    private final Map<Group, String> departmentsToday = new HashMap<>();
    private final Map<Affiliation, Affiliation> shared = new HashMap<>();

    /** {@code isOpen} says which of the half months that a sponsors job has recorded take today's sponsors. */
    public Affiliations(People today, Past past, Predicate<Origin> isOpen) {
        this.today = today;
        this.past = past;
        this.isOpen = isOpen;
        past.span().halfMonths().stream()
                .flatMap(half -> past.get(half).unsortedRows())
                .filter(row -> !row.affiliation().ancestors().isEmpty())
                .forEach(row -> lastAncestors.put(
                        accountOf(row.key()), row.affiliation().ancestors()));
    }

    /** Whom a key's hours in a half month of the period belong to. */
    public Affiliation of(Period half, UsageKey key) {
        Affiliation onRecord = onRecord(half, key);
        Origin origin = past.get(half).origin();
        boolean settled = origin.bySponsorsJob() && !isOpen.test(origin);
        Optional<Party> now = today.sponsorOf(key);
        boolean keepsSponsor =
                onRecord.isSponsored() && (settled || now.map(Party::isAccount).orElse(true));
        Optional<Party> sponsor = keepsSponsor ? onRecord.sponsor() : now;
        return complete(
                key,
                new Affiliation(
                        sponsor,
                        settled && sponsor.equals(onRecord.sponsor()) ? onRecord.department() : "",
                        settled ? onRecord.ancestors() : List.of()),
                sponsor.equals(onRecord.sponsor()) ? onRecord.department() : "");
    }

    /** A row from before the period keeps its sponsor. It gets today's department and ancestors only if it has none. */
    Affiliation completed(HistoryRow row) {
        return complete(row.key(), row.affiliation(), "");
    }

    private Affiliation complete(UsageKey key, Affiliation known, String lastDepartment) {
        String department = known.department().isEmpty() ? departmentToday(key, known.sponsor()) : known.department();
        List<String> ancestors = known.ancestors().isEmpty()
                ? ancestorsToday.computeIfAbsent(
                        accountOf(key), absent -> today.ancestorsOf(key.cluster(), key.account()))
                : known.ancestors();
        return shared.computeIfAbsent(
                new Affiliation(
                        known.sponsor(),
                        department.isEmpty() ? lastDepartment : department,
                        ancestors.isEmpty() ? lastAncestors.getOrDefault(accountOf(key), List.of()) : ancestors),
                Function.identity());
    }

    private String departmentToday(UsageKey key, Optional<Party> sponsor) {
        return departmentsToday.computeIfAbsent(
                new Group(key.cluster(), key.account(), sponsor),
                absent -> today.departmentOf(key, sponsor).orElse(""));
    }

    /** The record of this half month, or else that of the other half of its calendar month. */
    private Affiliation onRecord(Period half, UsageKey key) {
        Affiliation own = recordedIn(half).getOrDefault(Member.of(key), Affiliation.NONE);
        if (own.isSponsored()) {
            return own;
        }
        Period other = Period.halfMonthOf(
                half.first().getDayOfMonth() == 1
                        ? half.dayAfter()
                        : half.first().minusDays(1));
        Affiliation beside = recordedIn(other).getOrDefault(Member.of(key), Affiliation.NONE);
        return beside.isSponsored() || own.equals(Affiliation.NONE) ? beside : own;
    }

    private Map<Member, Affiliation> recordedIn(Period half) {
        return recorded.computeIfAbsent(
                half,
                days -> past.get(days)
                        .unsortedRows()
                        .collect(Collectors.toMap(
                                row -> Member.of(row.key()), HistoryRow::affiliation, (first, second) -> first)));
    }

    private static List<String> accountOf(UsageKey key) {
        return List.of(key.cluster(), key.account());
    }

    /** Describes each of these keys whose sponsor today is not the one in the latest mailed half month that has the key. */
    List<String> changesSinceLastMailing(Collection<UsageKey> keys) {
        List<Period> mailed = new ArrayList<>(past.span().halfMonths());
        mailed.removeIf(half -> past.get(half).origin().firstMailing().isEmpty());
        Collections.reverse(mailed);
        SortedSet<String> changes = new TreeSet<>();
        for (UsageKey key : keys) {
            String now = nameOf(today.sponsorOf(key));
            mailed.stream()
                    .flatMap(half -> Stream.ofNullable(recordedIn(half).get(Member.of(key))))
                    .findFirst()
                    .map(before -> nameOf(before.sponsor()))
                    .filter(before -> !before.equalsIgnoreCase(now))
                    .ifPresent(before -> changes.add(key.netid() + " (from " + before + " to " + now + ")"));
        }
        return List.copyOf(changes);
    }

    private static String nameOf(Optional<Party> sponsor) {
        return sponsor.flatMap(Party::asPerson).map(NetId::toString).orElse("nobody");
    }
}
