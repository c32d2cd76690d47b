package org.corehours.people;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.settings.AccountPattern;
import org.corehours.settings.Address;
import org.corehours.settings.LdapSettings;
import org.corehours.settings.PeopleSettings;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** Everyone who has been looked up. For each fact, the first source that knows it wins. */
public final class Directory implements AutoCloseable {

    private final Settings settings;
    private final List<Answers> sources = new ArrayList<>();
    private final Set<NetId> asked = new HashSet<>();
    private final Set<NetId> named;
    private final Warnings warnings;
    private final Supplier<AccountTree> tree;
    private final Optional<TreeSponsors> slurm;

    /** The NetIDs that ran jobs, as sacct spells them. */
    private final Map<NetId, NetId> users = new HashMap<>();

    private final Map<UsageKey, Optional<Party>> sponsors = new HashMap<>();
    private Map<UsageKey, NetId> recordedSponsors = Map.of();

    /** Reads people.csv now, so that a slip in it shows before any long work. sacctmgr is asked on first need. */
    public Directory(Settings settings, Host host, Warnings warnings) {
        this.settings = settings;
        this.warnings = warnings;
        this.tree = new TreeOnDemand(settings, host);
        PeopleSettings people = settings.people();
        AccountSponsors stated = new AccountSponsors(people);
        this.slurm = people.usesTree() ? Optional.of(new TreeSponsors(stated, tree)) : Optional.empty();
        for (PeopleSettings.Source kind : people.sources()) {
            PeopleSource source = switch (kind) {
                case LDAP -> new LdapPeople(people.ldap().orElseThrow(), host.environment(), warnings);
                case FILE -> new PeopleFile(people.file().orElseThrow(), settings.clusters(), warnings);
                case ACCOUNT -> stated;
                case SLURM -> slurm.orElseThrow();
            };
            sources.add(new Answers(kind, source, new HashMap<>()));
        }
        this.named = settings.namedPeople();
    }

    /** Looks up people who ran jobs, and their sponsors. */
    public void addUsers(List<NetId> netids) {
        netids.forEach(netid -> users.put(netid, netid));
        lookUp(netids);
        lookUp(netids.stream()
                .flatMap(this::entries)
                .flatMap(person -> Stream.concat(person.sponsor().stream(), person.clusterSponsors().values().stream()))
                .toList());
        lookUp(settings.people().accounts().values());
        if (slurm.isPresent()) {
            lookUp(tree.get().allCoordinators());
        }
    }

    public void lookUp(Collection<NetId> netids) {
        List<NetId> fresh = new ArrayList<>();
        for (NetId netid : netids) {
            if (!netid.equals(NetId.UNKNOWN) && asked.add(netid)) {
                fresh.add(netid);
            }
        }
        sources.forEach(each ->
                each.source().find(fresh).forEach(person -> each.people().put(person.netid(), person)));
    }

    /** The NetIDs behind as many of these UIDs as a source knows. */
    public Map<String, NetId> ownersOf(Collection<String> uids) {
        Map<String, NetId> owners = new HashMap<>();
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
    public Optional<Party> sponsorOf(UsageKey key) {
        return sponsors.computeIfAbsent(key, this::findSponsor);
    }

    private Optional<Party> findSponsor(UsageKey key) {
        return firstSponsor(each -> each.sponsorOf(key, settings.clusters()), key.account())
                .filter(party -> !party.isAccount())
                .or(() -> firstSponsor(each -> Optional.ofNullable(recordedSponsors.get(key)), key.account()));
    }

    /** For a look back, in which people who have since left should stay with the sponsor that they had. */
    public void fallBackOn(Map<UsageKey, NetId> recorded) {
        recordedSponsors = Map.copyOf(recorded);
        sponsors.clear();
    }

    /** Whose group the account itself is, whoever runs under it. Empty where accounts are no source of sponsors. An empty cluster stands for any. */
    public Optional<Party> ownerOf(String cluster, String account) {
        return firstSponsor(each -> each.source().sponsorOfAccount(cluster, account), account);
    }

    private Optional<Party> firstSponsor(Function<Answers, Optional<NetId>> opinion, String account) {
        Optional<NetId> sponsor =
                sources.stream().flatMap(each -> opinion.apply(each).stream()).findFirst();
        // Whom the pattern names is not known before the account is.
        sponsor.filter(netid -> !asked.contains(netid)).ifPresent(netid -> lookUp(List.of(netid)));
        return sponsor.map(netid -> Party.person(spelling(netid)))
                .or(() -> Optional.of(Party.account(account))
                        .filter(group -> !account.isEmpty() && settings.people().groupsByAccount()));
    }

    /** The account, and then those above it whose allocations cover it. For an empty cluster, those above it on all. */
    public List<String> lineageOf(String cluster, String account) {
        if (slurm.isEmpty() || account.equalsIgnoreCase(AccountTree.ROOT)) {
            return List.of(account);
        }
        // An account that has since been deleted was below root too.
        return tree.get().has(account) ? tree.get().lineage(cluster, account) : List.of(account, AccountTree.ROOT);
    }

    /** The sponsor's department, or else the account's ancestor just below root. */
    public Optional<String> departmentOf(UsageKey key) {
        return departmentOf(key, sponsorOf(key));
    }

    /** The same, for hours that are on record under a sponsor who has been looked up. */
    public Optional<String> departmentOf(UsageKey key, Optional<Party> recordedUnder) {
        return recordedUnder
                .flatMap(Party::asPerson)
                .flatMap(sponsor -> fact(sponsor, Person::department))
                .or(() -> slurm.flatMap(source -> tree.get().topLevel(key.cluster(), key.account())));
    }

    /** The coordinators who get copies of a sponsor's report, given all the run's keys. Warns of those who may not. */
    public List<NetId> coSponsorsOf(NetId sponsor, Collection<UsageKey> keys, List<String> allocationAccounts) {
        Optional<Party> party = Optional.of(Party.person(sponsor));
        return slurm.stream()
                .flatMap(source -> new CoSponsors(source, warnings)
                                .of(
                                        sponsor,
                                        keys.stream()
                                                .filter(key -> sponsorOf(key).equals(party))
                                                .toList(),
                                        allocationAccounts)
                                .stream())
                .map(this::spelling)
                .toList();
    }

    /** What looks like a slip in who sponsors whom, given all the keys of a period. */
    public List<String> remarks(Collection<UsageKey> keys) {
        return new Remarks(settings, sources, tree, keys).onPeriod();
    }

    /** Only what more jobs could not disprove. This may ask sacctmgr even where it is no source. */
    public List<String> certainRemarks(Collection<UsageKey> keys) {
        return new Remarks(settings, sources, tree, keys).certain();
    }

    /** One spelling for each person: sacct's, else lower case, which is what Unix names nearly always are. */
    public NetId spelling(NetId netid) {
        return users.getOrDefault(netid, netid.inLowerCase());
    }

    /** The full name, or the NetID where no source has one. */
    public String nameOf(NetId netid) {
        return knownName(netid).orElse(netid.toString());
    }

    /** A name that fits a table column, or the NetID if no source has a name. */
    public String shortNameOf(NetId netid) {
        return Optional.ofNullable(settings.people().names().get(netid))
                .or(() -> fact(netid, Person::name))
                .map(ShortName::of)
                .orElse(netid.toString());
    }

    /** One in {@code people.names} stays as it was typed. */
    public Optional<String> knownName(NetId netid) {
        return Optional.ofNullable(settings.people().names().get(netid))
                .or(() -> fact(netid, Person::name).map(WholeName::of));
    }

    public Optional<String> uidOf(NetId netid) {
        return fact(netid, Person::uid);
    }

    public boolean ranJobs(NetId netid) {
        return users.containsKey(netid);
    }

    /** Addresses are not guessed: a mistyped sponsor plus {@code mail.domain} may well be a stranger's. */
    public Optional<Address> addressOf(NetId netid) {
        return address(netid, this::exists);
    }

    /** For someone who had an address in a mailing whose accounts, one of which may have named them, are not at hand. */
    public Optional<Address> newAddressOf(NetId netid) {
        boolean byPattern = settings.people()
                .accountPattern()
                .filter(AccountPattern::marksPeople)
                .isPresent();
        return address(netid, each -> byPattern || exists(each));
    }

    /** Only for recognising someone's address. It may be a guess, so nothing is sent there. */
    public Optional<String> likelyMailboxOf(NetId netid) {
        return addressOf(netid)
                .map(Address::mailbox)
                .or(() -> settings.mail().domain().map(domain -> netid + "@" + domain));
    }

    private boolean exists(NetId netid) {
        return ranJobs(netid)
                || named.contains(netid)
                || entries(netid).findAny().isPresent()
                || sources.stream().anyMatch(each -> each.source().vouchesFor(netid));
    }

    private Optional<Address> address(NetId netid, Predicate<NetId> exists) {
        return fact(netid, Person::email)
                .or(() -> settings.mail()
                        .domain()
                        .filter(domain -> isPlain(netid) && exists.test(netid))
                        .map(domain -> netid + "@" + domain))
                .flatMap(Address::ifUsable);
    }

    /** Some mail servers route by {@code %} and {@code !}, and deliver to {@code |} and {@code /}. */
    private static boolean isPlain(NetId netid) {
        return netid.toString().matches("\\w[\\w.'+-]*");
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
                                .orElse(NetId.of("nobody")))
                        .filter(found -> !found.equals(canary.sponsor()))
                        .map(found -> "LDAP gives " + found + " as the sponsor of " + canary.netid()
                                + ", and people.ldap.canary expects " + canary.sponsor()));
    }

    private Optional<String> fact(NetId netid, Function<Person, Optional<String>> which) {
        return entries(netid).flatMap(person -> which.apply(person).stream()).findFirst();
    }

    private Stream<Person> entries(NetId netid) {
        return sources.stream().flatMap(each -> Stream.ofNullable(each.people().get(netid)));
    }

    @Override
    public void close() {
        sources.forEach(each -> each.source().close());
    }
}
