package org.corehours.ledger;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/**
 * The one rule that says whom the hours of a half month belong to.
 *
 * <p>A settled half month keeps the sponsors, departments and ancestors that are on record, and takes today's only for what the
 * record lacks. An open half month takes today's, and falls back on the month's record for someone who has left.
 */
public final class Affiliations {

    /** A stretch of the period in which a key has one sponsor. */
    public record Stretch(Period days, Optional<Party> sponsor) {}

    private record Account(String cluster, String name) {}

    private record Group(Account account, Optional<Party> sponsor) {}

    private final People today;
    private final RecordedSponsors recorded;
    private final Period period;
    private final List<Period> halves;
    private final Predicate<Origin> isOpen;

    /** The latest ancestors on record for each account. They serve an account that has been deleted. */
    private final Map<Account, List<String>> lastAncestors = new HashMap<>();

    private final Map<Account, List<String>> ancestorsToday = new HashMap<>();
    private final Map<Group, String> departmentsToday = new HashMap<>();
    private final Map<Affiliation, Affiliation> shared = new HashMap<>();

    /** {@code isOpen} says which of the period's half months take today's sponsors although a sponsors job has recorded them. */
    public Affiliations(People today, RecordedSponsors recorded, Period period, Predicate<Origin> isOpen) {
        this.today = today;
        this.recorded = recorded;
        this.period = period;
        this.halves = period.halfMonths();
        this.isOpen = isOpen;
        recorded.inOrder()
                .forEach(half -> half.members().forEach((member, affiliation) -> {
                    if (!affiliation.ancestors().isEmpty()) {
                        lastAncestors.put(new Account(member.cluster(), member.account()), affiliation.ancestors());
                    }
                }));
    }

    /** Whom a key's hours in a half month belong to. */
    public Affiliation of(Period half, UsageKey key) {
        Affiliation onRecord = recorded.of(half, key);
        boolean settled = isSettled(half);
        Optional<Party> sponsor = sponsorOf(half, key, onRecord, settled);

        Account account = new Account(key.cluster(), key.account());
        String lastDepartment = sponsor.equals(onRecord.sponsor()) ? onRecord.department() : "";
        String department = settled && !lastDepartment.isEmpty()
                ? lastDepartment
                : departmentsToday.computeIfAbsent(
                        new Group(account, sponsor),
                        absent -> today.departmentOf(key, sponsor).orElse(""));
        List<String> ancestors = settled && !onRecord.ancestors().isEmpty()
                ? onRecord.ancestors()
                : ancestorsToday.computeIfAbsent(account, absent -> today.ancestorsOf(key.cluster(), key.account()));
        return shared.computeIfAbsent(
                new Affiliation(
                        sponsor,
                        department.isEmpty() ? lastDepartment : department,
                        ancestors.isEmpty() ? lastAncestors.getOrDefault(account, List.of()) : ancestors),
                Function.identity());
    }

    private boolean isSettled(Period half) {
        Origin origin = recorded.in(half).origin();
        return origin.isSettled() && !(half.overlaps(period) && isOpen.test(origin));
    }

    private Optional<Party> sponsorOf(Period half, UsageKey key, Affiliation onRecord, boolean settled) {
        Optional<Party> now = today.sponsorOf(key).map(sponsor -> recorded.asIn(half, sponsor));
        return onRecord.isSponsored() && (settled || now.map(Party::isAccount).orElse(true)) ? onRecord.sponsor() : now;
    }

    /** Cuts the period wherever the key's sponsor changes. */
    public List<Stretch> stretchesOf(UsageKey key) {
        Deque<Stretch> stretches = new ArrayDeque<>();
        for (Period half : halves) {
            Optional<Party> sponsor = sponsorOf(half, key, recorded.of(half, key), isSettled(half));
            Period days = half.cutTo(period);
            boolean continues =
                    !stretches.isEmpty() && stretches.getLast().sponsor.equals(sponsor);
            stretches.add(new Stretch(
                    continues ? new Period(stretches.removeLast().days.first(), days.last()) : days, sponsor));
        }
        return List.copyOf(stretches);
    }

    /** Describes each of these keys whose sponsor today is not the one in the latest mailed half month that has the key. */
    List<String> changesSinceLastMailing(Collection<UsageKey> keys) {
        List<HalfSponsors> mailed = new ArrayList<>(recorded.inOrder());
        mailed.removeIf(half -> half.origin().firstMailing().isEmpty());
        Collections.reverse(mailed);
        SortedSet<String> changes = new TreeSet<>();
        for (UsageKey key : keys) {
            String now = nameOf(today.sponsorOf(key));
            mailed.stream()
                    .flatMap(half -> Stream.ofNullable(half.members().get(Member.of(key))))
                    .findFirst()
                    .map(before -> nameOf(before.sponsor()))
                    // A change from a pseudonym could show whose pseudonym it is.
                    .filter(before ->
                            !before.equalsIgnoreCase(now) && !NetId.of(before).isPseudonym())
                    .ifPresent(before -> changes.add(key.netid() + " (from " + before + " to " + now + ")"));
        }
        return List.copyOf(changes);
    }

    private static String nameOf(Optional<Party> sponsor) {
        return sponsor.flatMap(Party::asPerson).map(NetId::toString).orElse("nobody");
    }
}
