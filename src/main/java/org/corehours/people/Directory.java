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
import java.util.stream.Stream;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.records.store.Forgotten;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** Everyone who has been looked up. For each fact, the first source that knows it wins. */
public final class Directory implements AutoCloseable {

    private final Settings settings;
    private final PeopleSettings people;
    private final List<Answers> sources = new ArrayList<>();
    private final Set<NetId> asked = new HashSet<>();
    private final Warnings warnings;
    private final TreeOnDemand tree;
    private final Optional<TreeSponsors> slurm;
    private final AccountSponsors stated;
    private final SystemUsers systemUsers;
    private Forgotten forgotten = Forgotten.NOBODY;

    /** The NetIDs that ran jobs, as sacct spells them. */
    private final Map<NetId, NetId> users = new HashMap<>();

    private final Map<UsageKey, Optional<Party>> sponsors = new HashMap<>();

    /** Reads people.csv now, so that a mistake in it shows before any long work. sacctmgr is asked on first need. */
    public Directory(Settings settings, Host host, Warnings warnings) {
        this.settings = settings;
        this.warnings = warnings;
        this.tree = new TreeOnDemand(settings, host);
        this.people = settings.get(PeopleSettings.class);
        this.stated = new AccountSponsors(people);
        this.systemUsers = new SystemUsers(host);
        this.slurm = people.usesTree() ? Optional.of(new TreeSponsors(stated, tree)) : Optional.empty();
        for (PeopleSettings.Source kind : people.sources()) {
            PeopleSource source = switch (kind) {
                case LDAP -> new LdapPeople(people.ldap().orElseThrow(), host.environment(), warnings);
                case FILE -> new PeopleFile(people.file().orElseThrow(), settings.clusters(), warnings);
                case ACCOUNT -> stated;
                case SLURM -> slurm.orElseThrow();
                case PASSWD -> new PasswdPeople(host);
            };
            sources.add(new Answers(kind, source, new HashMap<>()));
        }
    }

    /**
     * Tells the account tree who has sponsored each account. Call this before any sponsor is asked for.
     *
     * @param keepsCoordinators whether a recorded sponsor comes before an account's other coordinators
     */
    public void recall(EarlierSponsors recorded, boolean keepsCoordinators) {
        slurm.ifPresent(source -> source.recall(recorded, keepsCoordinators));
        forgotten = recorded.forgotten();
        lookUp(recorded.sponsors());
    }

    /** Looks up people who ran jobs, and their sponsors. */
    public void addUsers(List<NetId> netids) {
        netids.forEach(netid -> users.put(netid, netid));
        lookUp(netids);
        lookUp(netids.stream()
                .flatMap(this::entries)
                .flatMap(person -> Stream.concat(person.sponsor().stream(), person.clusterSponsors().values().stream()))
                .toList());
        lookUp(people.accounts().values());
        if (slurm.isPresent()) {
            lookUp(tree.get().allCoordinators());
        }
    }

    /** Fails if a source is out of order without saying so. The users of these keys must have been added. */
    public void checkAnswersAbout(Collection<UsageKey> keys) {
        sources.forEach(each -> each.source().checkAnswers(each.people(), keys, settings));
    }

    public void lookUp(Collection<NetId> netids) {
        List<NetId> fresh = new ArrayList<>();
        for (NetId netid : netids) {
            if (!netid.equals(NetId.UNKNOWN) && !netid.isPseudonym() && asked.add(netid)) {
                fresh.add(netid);
            }
        }
        sources.forEach(each ->
                each.source().find(fresh).forEach(person -> each.people().put(person.netid(), person)));
    }

    /** Returns the NetID for each of these UIDs that a source knows. */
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

    /** Call this method only after all users have been added. */
    public Optional<Party> sponsorOf(UsageKey key) {
        return sponsors.computeIfAbsent(key, this::findSponsor);
    }

    private Optional<Party> findSponsor(UsageKey key) {
        return firstSponsor(each -> each.sponsorOf(key, settings.clusters(), forgotten), key.account());
    }

    /** The sponsors that the sources give to this person, whatever the account, in the order in which they apply. */
    public List<Forgotten.Sponsorship> ownSponsorsOf(NetId netid) {
        return sources.stream()
                .flatMap(each -> each.ownSponsorsOf(netid, settings.clusters()))
                .toList();
    }

    /**
     * Returns the sponsor or group that owns the account itself, whoever runs jobs under it. It returns nothing if
     * accounts are not a source of sponsors. An empty cluster name means any cluster.
     */
    public Optional<Party> ownerOf(String cluster, String account) {
        return firstSponsor(each -> each.source().sponsorOfAccount(cluster, account), account);
    }

    private Optional<Party> firstSponsor(Function<Answers, Optional<NetId>> sponsorFrom, String account) {
        Optional<NetId> sponsor = sources.stream()
                .flatMap(each -> sponsorFrom.apply(each).stream())
                .findFirst();
        // A sponsor whom the account pattern names is known only now, and may not have been looked up yet.
        sponsor.filter(netid -> !asked.contains(netid)).ifPresent(netid -> lookUp(List.of(netid)));
        return sponsor.map(netid -> Party.person(spelling(netid)))
                .or(() -> Optional.of(Party.account(account))
                        .filter(group -> !account.isEmpty() && people.groupsByAccount()));
    }

    /** Slurm's account tree. It is empty if nothing needs it, or if Slurm does not answer. */
    public Optional<AccountTree> accounts() {
        return tree.ifNeeded();
    }

    public boolean knowsAccountTree() {
        return accounts().isPresent();
    }

    public String problemWithAccountTree() {
        return tree.problem();
    }

    /** Whether the account has other accounts below it. */
    public boolean isParent(String account) {
        return accounts().filter(all -> all.isParent(account)).isPresent();
    }

    /** The department of the sponsor, who must have been looked up, or else the account's ancestor just below root. */
    public Optional<String> departmentOf(UsageKey key, Optional<Party> recordedUnder) {
        return recordedUnder
                .flatMap(Party::asPerson)
                .flatMap(sponsor -> fact(sponsor, Person::department))
                .or(() -> slurm.flatMap(source -> tree.get().topLevel(key.cluster(), key.account())));
    }

    /**
     * Returns the coordinators who get copies of a sponsor's report, and warns of coordinators who may not read it.
     */
    public List<NetId> coSponsorsOf(NetId sponsor, ShownAccounts shown) {
        return slurm.stream()
                .flatMap(source -> new CoSponsors(source, warnings).of(sponsor, shown).stream())
                .map(this::spelling)
                .toList();
    }

    /** Returns warnings about likely mistakes in who sponsors whom. {@code keys} are all the keys of a period. */
    public List<String> remarks(Collection<UsageKey> keys) {
        return new Remarks(settings, sources, tree, keys).onPeriod();
    }

    /**
     * Returns only the warnings that more jobs could not disprove. This may call sacctmgr even if Slurm is not a source
     * of sponsors.
     */
    public List<String> certainRemarks(Collection<UsageKey> keys) {
        return new Remarks(settings, sources, tree, keys).certain();
    }

    /** Returns one spelling for each person: the one in sacct, or else lower case, as in nearly all Unix names. */
    public NetId spelling(NetId netid) {
        return users.getOrDefault(netid, netid.inLowerCase());
    }

    /** The full name, or the NetID where no source has one. */
    public String nameOf(NetId netid) {
        return knownName(netid).orElse(netid.toString());
    }

    /** A name that fits a table column, or the NetID if no source has a name. */
    public String shortNameOf(NetId netid) {
        return Optional.ofNullable(people.names().get(netid))
                .or(() -> fact(netid, Person::name))
                .map(ShortName::of)
                .orElse(netid.toString());
    }

    /** A name from {@code people.names} is returned as it was typed. */
    public Optional<String> knownName(NetId netid) {
        return Optional.ofNullable(people.names().get(netid))
                .or(() -> fact(netid, Person::name).map(WholeName::of));
    }

    public Optional<String> uidOf(NetId netid) {
        return fact(netid, Person::uid);
    }

    public boolean ranJobs(NetId netid) {
        return users.containsKey(netid);
    }

    /** Addresses are not guessed, because a mistyped sponsor plus {@code mail.domain} may be a stranger's address. */
    public Optional<Address> addressOf(NetId netid) {
        return address(netid, this::exists);
    }

    /** Returns the address for a report that is sent again. Its accounts are no longer known, so any may name its reader. */
    public Optional<Address> newAddressOf(NetId netid) {
        boolean hasPattern = people.accountPattern().isPresent();
        return address(netid, each -> exists(each) || (hasPattern && systemUsers.include(each, List.of())));
    }

    /**
     * Returns a mailbox that is used only to recognise someone's address. It may be a guess, so nothing is sent there.
     */
    public Optional<String> likelyMailboxOf(NetId netid) {
        return addressOf(netid)
                .map(Address::mailbox)
                .or(() -> people.mailDomain().map(domain -> netid + "@" + domain));
    }

    /** Whether anything shows that there is such a person. They must have been looked up. */
    public boolean exists(NetId netid) {
        return ranJobs(netid)
                || settings.namedPeople().contains(netid)
                || entries(netid).findAny().isPresent()
                || sources.stream().anyMatch(each -> each.source().confirmsExistenceOf(netid))
                || (isInAccountName(netid) && systemUsers.include(netid, stated.namedByPattern()));
    }

    /** Whether {@code people.account-pattern} has found this NetID in the name of an account. */
    public boolean isInAccountName(NetId netid) {
        return stated.namedByPattern().contains(netid);
    }

    private Optional<Address> address(NetId netid, Predicate<NetId> exists) {
        return fact(netid, Person::email)
                .or(() -> people.mailDomain()
                        .filter(domain -> isPlain(netid) && !netid.isPseudonym() && exists.test(netid))
                        .map(domain -> netid + "@" + domain))
                .flatMap(Address::ifUsable);
    }

    /** Some mail servers route by {@code %} and {@code !}, and deliver to {@code |} and {@code /}. */
    private static boolean isPlain(NetId netid) {
        return netid.toString().matches("\\w[\\w.'+-]*");
    }

    /** Returns a description of the problem if LDAP does not give the canary its stated sponsor. */
    public Optional<String> canaryProblem() {
        return people.ldap()
                .flatMap(LdapSettings::canary)
                .flatMap(canary -> sources.stream()
                        .filter(each -> each.kind() == PeopleSettings.Source.LDAP)
                        .findFirst()
                        .flatMap(ldap -> CanaryCheck.problem(canary, ldap.source())));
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

    /** The accounts in Slurm's tree. There are none if the tree is not known. */
    public Set<String> accountsInSlurm() {
        return accounts().map(AccountTree::names).orElse(Set.of());
    }

    /** The accounts above this one, nearest first. The list is empty if the account tree is not used or lacks it. */
    public List<String> ancestorsOf(String cluster, String account) {
        return accounts()
                .map(all -> all.lineage(cluster, account).stream().skip(1).toList())
                .orElse(List.of());
    }
}
