package org.corehours.records.store;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The people whom {@code corehours forget} has erased, and the one rule that says when a NetID means one of them. */
public final class Forgotten {
    public static final Forgotten NOBODY = new Forgotten(List.of());

    /**
     * One erased person.
     *
     * @param digest a hash that recognises the NetID
     * @param until the last second at which the NetID was this person's
     * @param jobs the ids of their jobs that may run again. Slurm gives a job a new Submit when it requeues or resizes it.
     * @param bills the months that were closed by then, whose bills still have the NetID
     */
    private record Entry(
            String pseudonym,
            @JsonProperty("netid-sha256") String digest,
            long until,
            SortedSet<String> jobs,
            List<YearMonth> bills,
            List<Sponsorship> sponsors) {
        boolean isOf(NetId netid) {
            return digest.equals(digestOf(netid, until));
        }
    }

    /**
     * The sponsor that a pseudonym keeps. An empty cluster or account stands for all.
     *
     * @param source the people source that gave it, whose place among the sources it takes; it is empty for a recorded sponsor
     */
    public record Sponsorship(String cluster, String account, String sponsor, String source) {
        public Sponsorship under(NetId name) {
            return new Sponsorship(cluster, account, name.toString(), source);
        }

        private boolean covers(UsageKey key) {
            return (cluster.isEmpty() || cluster.equalsIgnoreCase(key.cluster()))
                    && (account.isEmpty() || account.equalsIgnoreCase(key.account()));
        }
    }

    private record Contents(List<Entry> people) {}

    /** Oldest first. A NetID that was given to someone new can be here twice. */
    private final List<Entry> entries;

    private final Map<NetId, List<Entry>> byNetId = new ConcurrentHashMap<>();

    private Forgotten(List<Entry> entries) {
        this.entries = entries;
    }

    public static Forgotten read(Path file) {
        try {
            return Disk.contents(file)
                    .map(json -> JsonMapper.shared()
                            .readerFor(Contents.class)
                            .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                            .<Contents>readValue(json))
                    .map(contents -> new Forgotten(contents.people))
                    .orElse(NOBODY);
        } catch (JacksonException e) {
            throw Failure.badInput(
                    file + " is not as corehours wrote it, so erased names could come back; restore it from a backup",
                    e);
        }
    }

    public void write(Path file) {
        Disk.writeDurably(file, JsonMapper.shared().writeValueAsString(new Contents(entries)) + "\n");
    }

    public NetId nextPseudonym() {
        return NetId.pseudonym(entries.size() + 1);
    }

    /** The same record with one more person, who gets the {@link #nextPseudonym}. The first of the sponsors that fits applies. */
    public Forgotten with(
            NetId netid, long until, Set<String> jobs, List<YearMonth> bills, List<Sponsorship> sponsors) {
        Entry entry = new Entry(
                nextPseudonym().toString(), digestOf(netid, until), until, new TreeSet<>(jobs), bills, sponsors);
        return new Forgotten(Stream.concat(entries.stream(), Stream.of(entry)).toList());
    }

    private static String digestOf(NetId netid, long until) {
        return DigestUtils.sha256Hex(until + " " + netid.inLowerCase());
    }

    /** The name of whoever had this NetID at that second. Several threads may call this at once. */
    public NetId at(NetId netid, long second) {
        return pseudonymOf(netid, entry -> second <= entry.until);
    }

    /** The name of whoever has this NetID on the closed bill of that month. */
    public NetId onBill(NetId netid, YearMonth month) {
        return pseudonymOf(netid, entry -> entry.bills.contains(month));
    }

    private NetId pseudonymOf(NetId netid, Predicate<Entry> applies) {
        if (entries.isEmpty()) {
            return netid;
        }
        for (Entry entry : byNetId.computeIfAbsent(
                netid,
                absent -> entries.stream().filter(each -> each.isOf(netid)).toList())) {
            if (applies.test(entry)) {
                return NetId.of(entry.pseudonym);
            }
        }
        return netid;
    }

    /** The run under the name of whoever submitted it. */
    public RunRecord applyTo(RunRecord run) {
        RunTimes times = run.times();
        long submit = times.hasSubmit() ? times.submit() : times.start();
        NetId user = pseudonymOf(
                run.names().user(),
                entry ->
                        submit <= entry.until || entry.jobs.contains(run.names().id()));
        return user.equals(run.names().user())
                ? run
                : new RunRecord(run.names().of(user), times, run.held(), run.placement(), run.jobstats(), run.steps());
    }

    public boolean has(NetId netid) {
        return !at(netid, Long.MIN_VALUE).equals(netid);
    }

    /** Is empty unless the key's user is a pseudonym, whose person had a sponsor from this source or on record. */
    public Optional<NetId> sponsorOf(UsageKey key, String source) {
        return entries.stream()
                .filter(entry -> entry.pseudonym.equals(key.netid().toString()))
                .flatMap(entry -> entry.sponsors.stream())
                .filter(kept -> kept.covers(key))
                .findFirst()
                .filter(kept -> kept.source.isEmpty() || kept.source.equals(source))
                .map(kept -> NetId.of(kept.sponsor));
    }
}
