package org.corehours.people;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.host.Console;
import org.corehours.settings.Address;
import org.corehours.settings.LdapSettings;
import org.corehours.settings.PeopleSettings;
import org.corehours.settings.Settings;
import org.corehours.usage.Roster;
import org.corehours.usage.Sponsor;
import org.corehours.usage.UsageKey;

/** Everyone who has been looked up. For each fact, the first source that knows it wins. */
public final class Directory implements Roster, AutoCloseable {
    private record Answers(PeopleSettings.Source kind, PeopleSource source, Map<String, Person> people) {}

    private final Settings settings;
    private final List<Answers> sources = new ArrayList<>();
    private final Set<String> asked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> named = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> corrections = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The NetIDs that ran jobs, as sacct spells them. */
    private final Map<String, String> users = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final Map<UsageKey, Optional<Sponsor>> sponsors = new HashMap<>();

    /** Reads people.csv now, so that a slip in it shows before any long work. */
    public Directory(Settings settings, Map<String, String> environment, Console console) {
        this.settings = settings;
        PeopleSettings people = settings.people();
        for (PeopleSettings.Source kind : people.sources()) {
            PeopleSource source = switch (kind) {
                case LDAP -> new LdapPeople(people.ldap().orElseThrow(), environment, console);
                case FILE -> new PeopleFile(people.file().orElseThrow(), settings.clusters(), console);
                case ACCOUNT -> new AccountSponsors(people.accounts());
            };
            sources.add(new Answers(kind, source, new TreeMap<>(String.CASE_INSENSITIVE_ORDER)));
        }
        corrections.putAll(people.names());
        named.addAll(settings.namedPeople());
    }

    /** Looks up people who ran jobs, and their sponsors. */
    public void addUsers(List<String> netids) {
        netids.forEach(netid -> users.put(netid, netid));
        lookUp(netids);
        lookUp(netids.stream()
                .flatMap(this::entries)
                .flatMap(person -> Stream.concat(person.sponsor().stream(), person.clusterSponsors().values().stream()))
                .toList());
        lookUp(settings.people().accounts().values());
    }

    public void lookUp(Collection<String> netids) {
        List<String> fresh = new ArrayList<>();
        for (String netid : netids) {
            if (!netid.equals(UsageKey.UNKNOWN_USER) && asked.add(netid)) {
                fresh.add(netid);
            }
        }
        sources.forEach(each ->
                each.source().find(fresh).forEach(person -> each.people().put(person.netid(), person)));
    }

    /** The NetIDs behind as many of these UIDs as a source knows. */
    public Map<String, String> ownersOf(Collection<String> uids) {
        Map<String, String> owners = new HashMap<>();
        for (Answers each : sources) {
            each.source()
                    .findByUid(uids.stream()
                            .filter(uid -> !owners.containsKey(uid))
                            .toList())
                    .forEach(person -> person.uid().ifPresent(uid -> owners.putIfAbsent(uid, person.netid())));
        }
        return owners;
    }

    /** Ask only once all users have been added. */
    @Override
    public Optional<Sponsor> sponsorOf(UsageKey key) {
        return sponsors.computeIfAbsent(key, this::findSponsor);
    }

    private Optional<Sponsor> findSponsor(UsageKey key) {
        return sources.stream()
                .flatMap(each -> Optional.ofNullable(each.people().get(key.netid()))
                        .flatMap(person -> person.sponsorOn(key.cluster(), settings.clusters()))
                        .or(() -> each.source().sponsorOfAccount(key.account()))
                        .stream())
                .findFirst()
                .map(netid -> Sponsor.person(spelling(netid)))
                .or(() -> Optional.of(key.account())
                        .filter(account -> !account.isEmpty()
                                && settings.people().sources().contains(PeopleSettings.Source.ACCOUNT))
                        .map(Sponsor::account));
    }

    /** One spelling for each person: sacct's, else lower case, which is what Unix names nearly always are. */
    public String spelling(String netid) {
        return users.getOrDefault(netid, netid.toLowerCase(Locale.ROOT));
    }

    @Override
    public String nameOf(String netid) {
        return knownName(netid).orElse(netid);
    }

    public Optional<String> knownName(String netid) {
        return Optional.ofNullable(corrections.get(netid)).or(() -> fact(netid, Person::name));
    }

    public Optional<String> uidOf(String netid) {
        return fact(netid, Person::uid);
    }

    public boolean ranJobs(String netid) {
        return users.containsKey(netid);
    }

    /** Addresses are not guessed: a mistyped sponsor plus {@code mail.domain} may well be a stranger's. */
    public Optional<Address> addressOf(String netid) {
        boolean exists = ranJobs(netid)
                || named.contains(netid)
                || entries(netid).findAny().isPresent();
        return fact(netid, Person::email)
                .or(() -> settings.mail()
                        .domain()
                        .filter(domain -> exists && isPlain(netid))
                        .map(domain -> netid + "@" + domain))
                .flatMap(Address::ifUsable);
    }

    /** Some mail servers route by {@code %} and {@code !}, and deliver to {@code |} and {@code /}. */
    private static boolean isPlain(String netid) {
        return netid.matches("\\w[\\w.'+-]*");
    }

    /** What is wrong, if LDAP does not give the canary its stated sponsor. */
    public Optional<String> canaryProblem() {
        return settings.people()
                .ldap()
                .flatMap(LdapSettings::canary)
                .flatMap(canary -> sources.stream()
                        .filter(each -> each.kind() == PeopleSettings.Source.LDAP)
                        .findFirst()
                        .map(ldap -> ldap.source().find(List.of(canary.netid())).stream()
                                .flatMap(person -> person.sponsor().stream())
                                .findFirst()
                                .orElse("nobody"))
                        .filter(found -> !found.equalsIgnoreCase(canary.sponsor()))
                        .map(found -> "LDAP gives " + found + " as the sponsor of " + canary.netid()
                                + ", and people.ldap.canary expects " + canary.sponsor()));
    }

    private Optional<String> fact(String netid, Function<Person, Optional<String>> which) {
        return entries(netid).flatMap(person -> which.apply(person).stream()).findFirst();
    }

    private Stream<Person> entries(String netid) {
        return sources.stream().flatMap(each -> Stream.ofNullable(each.people().get(netid)));
    }

    @Override
    public void close() {
        sources.forEach(each -> each.source().close());
    }
}
