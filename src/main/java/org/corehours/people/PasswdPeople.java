package org.corehours.people;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Names;
import org.corehours.platform.Program;
import org.corehours.settings.Settings;
import org.corehours.slurm.SlurmConfig;
import org.corehours.slurm.SlurmQuery;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** Names and UIDs from the system's own list of users, through {@code getent passwd}. */
record PasswdPeople(Host host) implements PeopleSource {
    private static final int BATCH = 200;
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    /** getent exits with this code if it did not find one of the keys. It still prints the others. */
    private static final int NOT_FOUND = 2;

    /** This user is in /etc/passwd, so getent knows it even while the site's directory is down. */
    private static final NetId ROOT = NetId.of("root");

    /** getent would take a key that starts with a hyphen for an option. */
    private static final Pattern KEY = Pattern.compile("[^-\\p{Cc}][^\\p{Cc}]{0,255}");

    /** Matches an entry's login name, UID and comment field. */
    private static final Pattern ENTRY =
            Pattern.compile("(?m)^([^:\\n]+):[^:\\n]*:(\\d+):\\d*:(.*):[^:\\n]*:[^:\\n]*$");

    /**
     * The comment field holds the name, and then an office and telephone numbers after commas. Active Directory's
     * "Hopper, Grace" is one name, in spite of its comma. So is "van der Berg, Jan (Lab 2)".
     */
    private static final Pattern NAME = Pattern.compile(
            "(?:(?:" + ShortName.PARTICLES.stream().map(Pattern::quote).collect(Collectors.joining("|")) + ") ){0,3}"
                    + "[^\\s,]+, [^\\d,(\\[]+(?:" + WholeName.ONE_NOTE + " ?){0,5}(?=,|$)|[^,]*");

    /** Login names are case-sensitive, and a sponsor's may have been typed with capitals, so both spellings are asked for. */
    @Override
    public List<Person> find(Collection<NetId> netids) {
        Set<NetId> wanted = Set.copyOf(netids);
        return entries(netids.stream()
                        .flatMap(netid -> Stream.of(netid.inLowerCase(), netid))
                        .map(NetId::toString))
                .stream()
                // getent takes a key of digits for a UID, and then answers with someone else.
                .filter(person -> wanted.contains(person.netid()))
                .toList();
    }

    @Override
    public List<Person> findByUid(Collection<String> uids) {
        return entries(uids.stream());
    }

    /**
     * getent answers in the same way for an unknown name as when SSSD is down. The users of other clusters may really be
     * unknown here. If Slurm does not name this machine's cluster, it may be any of them.
     */
    @Override
    public void checkAnswers(Map<NetId, Person> found, Collection<UsageKey> keys, Settings settings) {
        List<UsageKey> ofPeople = keys.stream()
                .filter(key -> !key.netid().equals(ROOT)
                        && !key.netid().equals(NetId.UNKNOWN)
                        && !key.netid().isPseudonym())
                .toList();
        Set<String> clustersWithKnownPeople = ofPeople.stream()
                .filter(key -> found.containsKey(key.netid()))
                .map(UsageKey::cluster)
                .collect(Collectors.toSet());
        if (ofPeople.stream().map(UsageKey::cluster).allMatch(clustersWithKnownPeople::contains)) {
            return;
        }
        Optional<String> own = ownCluster(settings);
        List<NetId> expected = ofPeople.stream()
                .filter(key ->
                        own.isEmpty() || key.cluster().isEmpty() || own.get().equalsIgnoreCase(key.cluster()))
                .map(UsageKey::netid)
                .distinct()
                .sorted(NetId.ORDER)
                .toList();
        if (!expected.isEmpty() && expected.stream().noneMatch(found::containsKey)) {
            throw Failure.failed("getent passwd knows none of the people who ran jobs"
                            + own.map(" on "::concat).orElse("") + ": " + Names.some(expected, 3))
                    .followedBy(
                            "Check SSSD, or the other service that gives this machine its users. If these people have"
                                    + " no login here, take passwd out of people.sources.");
        }
    }

    private Optional<String> ownCluster(Settings settings) {
        try {
            return new SlurmConfig(
                            SlurmQuery.scontrol(settings.accounting(), host).ask("show", "config"))
                    .get("ClusterName")
                    .map(settings.clusters()::asInSlurm)
                    .map(settings.clusters()::name);
        } catch (Failure e) {
            host.stop().check();
            return Optional.empty();
        }
    }

    private List<Person> entries(Stream<String> wanted) {
        List<String> keys = wanted.filter(KEY.asMatchPredicate()).distinct().toList();
        List<Person> found = new ArrayList<>();
        for (int from = 0; from < keys.size(); from += BATCH) {
            ENTRY.matcher(getent(keys.subList(from, Math.min(keys.size(), from + BATCH))))
                    .results()
                    .forEach(entry -> found.add(person(entry.group(1), entry.group(2), entry.group(3))));
        }
        return found;
    }

    private static Person person(String login, String uid, String comment) {
        Optional<String> name = NAME.matcher(comment)
                .results()
                .findFirst()
                // By an old convention, an ampersand that stands for the first name means the login name.
                .map(first -> first.group().startsWith("& ")
                        ? StringUtils.capitalize(login) + first.group().substring(1)
                        : first.group())
                .map(String::strip)
                .filter(text -> !text.isEmpty() && !text.equals(login));
        return new Person(
                NetId.of(login),
                name,
                Optional.empty(),
                Optional.of(uid),
                Optional.empty(),
                Optional.empty(),
                Map.of());
    }

    private String getent(List<String> keys) {
        String program = Program.find("getent", host.environment().getOrDefault("PATH", ""))
                .map(Path::toString)
                .orElse("getent");
        List<String> words =
                Stream.concat(Stream.of(program, "passwd"), keys.stream()).toList();
        Path folder = Disk.temporaryFolder();
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        try {
            int exit = new Program(words, host.environment(), TIMEOUT).run(output, errors, host.stop());
            if (exit != 0 && exit != NOT_FOUND) {
                throw Failure.failed("getent passwd failed with exit code " + exit
                        + text(errors).lines().findFirst().map(": "::concat).orElse(""));
            }
            return text(output);
        } catch (IOException | TimeoutException e) {
            throw Failure.failed(
                    "cannot ask getent, which people.account-pattern and the people source passwd need", e);
        } finally {
            Disk.delete(folder);
        }
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
