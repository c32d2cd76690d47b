package org.corehours.people;

import static org.corehours.platform.Names.MOST_NAMED;
import static org.corehours.platform.Names.some;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Finds likely mistakes in who sponsors whom, from the keys of some jobs. */
record Remarks(Settings settings, List<Answers> sources, Supplier<AccountTree> tree, Collection<UsageKey> keys) {

    /** Returns all warnings. The keys must cover a whole period. */
    List<String> onPeriod() {
        List<String> remarks = new ArrayList<>();
        List<String> idle = idleEntries();
        List<String> unknown = settings.get(PeopleSettings.class).usesTree() ? notInTree(idle) : List.of();
        ignoredSettings().ifPresent(remarks::add);
        unknownEntries(unknown).ifPresent(remarks::add);
        sentence(
                        "no job of this period falls under these entries of people.accounts: %s",
                        idle.stream().filter(Predicate.not(unknown::contains)).toList())
                .ifPresent(remarks::add);
        deletedAccounts().ifPresent(remarks::add);
        remarks.addAll(disagreements());
        return remarks;
    }

    /**
     * Returns the warnings that hold even if the keys cover only a few days, in which a lab may be idle. An entry is
     * reported as wrong only if Slurm has no such account.
     */
    List<String> certain() {
        List<String> remarks = new ArrayList<>();
        ignoredSettings().ifPresent(remarks::add);
        try {
            unknownEntries(notInTree(idleEntries())).ifPresent(remarks::add);
        } catch (Failure e) {
            if (settings.get(PeopleSettings.class).usesTree()) {
                throw e;
            }
            // No report at this site needs the account tree, and without the tree no entry is known to be wrong.
        }
        remarks.addAll(disagreements());
        return remarks;
    }

    private Optional<String> ignoredSettings() {
        return settings.get(PeopleSettings.class).groupsByAccount()
                        || (settings.get(PeopleSettings.class).accounts().isEmpty()
                                && settings.get(PeopleSettings.class)
                                        .accountPattern()
                                        .isEmpty())
                ? Optional.empty()
                : Optional.of("people.accounts and people.account-pattern have no effect, since people.sources names"
                        + " neither account nor slurm");
    }

    private List<String> idleEntries() {
        if (!settings.get(PeopleSettings.class).groupsByAccount()) {
            return List.of();
        }
        Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        keys.forEach(key -> used.addAll(
                settings.get(PeopleSettings.class).usesTree()
                        ? tree.get().lineage(key.cluster(), key.account())
                        : List.of(key.account())));
        return settings.get(PeopleSettings.class).accounts().keySet().stream()
                .filter(Predicate.not(used::contains))
                .toList();
    }

    private static Optional<String> unknownEntries(List<String> accounts) {
        return sentence(
                "nothing falls under these entries of people.accounts, since Slurm has no such account: %s", accounts);
    }

    private Optional<String> deletedAccounts() {
        if (!settings.get(PeopleSettings.class).usesTree()) {
            return Optional.empty();
        }
        List<String> unsponsored = keys.stream()
                .filter(key -> !key.account().isEmpty() && sponsorsGiven(key).isEmpty())
                .map(UsageKey::account)
                .distinct()
                .sorted()
                .toList();
        return sentence(
                "jobs ran under accounts that are not in Slurm's tree now, so only people.accounts can give them a"
                        + " sponsor: %s",
                notInTree(unsponsored));
    }

    private List<String> notInTree(List<String> accounts) {
        return accounts.stream().filter(account -> !tree.get().has(account)).toList();
    }

    private List<String> disagreements() {
        List<String> all = keys.stream()
                .sorted(UsageKey.ORDER)
                .flatMap(key -> disagreement(key).stream())
                .distinct()
                .toList();
        Stream<String> rest = all.size() > MOST_NAMED
                ? Stream.of("the sources disagree about a sponsor in " + (all.size() - MOST_NAMED) + " more cases")
                : Stream.empty();
        return Stream.concat(all.stream().limit(MOST_NAMED), rest).toList();
    }

    private Optional<String> disagreement(UsageKey key) {
        Map<NetId, String> sponsorsGiven = sponsorsGiven(key);
        if (sponsorsGiven.size() < 2) {
            return Optional.empty();
        }
        return Optional.of("the sources disagree about the sponsor of " + key.netid()
                + (key.account().isEmpty() ? "" : " under the account " + key.account()) + ": "
                + sponsorsGiven.entrySet().stream()
                        .map(given -> given.getValue() + " says " + given.getKey())
                        .collect(Collectors.joining(", "))
                + "; the first is used");
    }

    /** Returns each sponsor that a source gives for the key, with the first source that gives that sponsor. */
    private Map<NetId, String> sponsorsGiven(UsageKey key) {
        Map<NetId, String> sponsorsGiven = new LinkedHashMap<>();
        sources.forEach(each -> each.sponsorOf(key, settings.clusters())
                .ifPresent(sponsor ->
                        sponsorsGiven.putIfAbsent(sponsor, each.kind().name().toLowerCase(Locale.ROOT))));
        return sponsorsGiven;
    }

    private static Optional<String> sentence(String form, List<String> accounts) {
        return accounts.isEmpty() ? Optional.empty() : Optional.of(form.replace("%s", some(accounts)));
    }
}
