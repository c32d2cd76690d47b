package org.corehours.app.forget;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.corehours.mail.OutboxErasure;
import org.corehours.people.Directory;
import org.corehours.people.Traces;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.NetId;

/** Collects a person's names and addresses. The site's directory may have dropped them already, so the stored files count too. */
final class TraceFinder {
    private static final Set<String> STATES_THAT_GO_ON = Set.of("REQUEUED", "RESIZING", "PREEMPTED", "NODE_FAIL");

    private final NetId netid;
    private final Set<String> openJobs = new TreeSet<>();
    private final Set<String> spellings = new TreeSet<>();
    private final Set<String> fullNames = new TreeSet<>();
    private final Set<String> shortNames = new TreeSet<>();
    private final Set<String> othersNames = new TreeSet<>();
    private final Set<String> addresses = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> othersAddresses = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> sponsorKinds = new HashSet<>();
    private long lastSubmit;

    TraceFinder(NetId netid) {
        this.netid = netid;
        spellings.add(netid.inLowerCase().toString());
    }

    void add(Directory directory) {
        directory.lookUp(List.of(netid));
        add(new OutboxErasure.Contact(
                netid.inLowerCase(),
                directory.nameOf(netid),
                directory.likelyMailboxOf(netid).orElse("")));
        addName(netid.inLowerCase(), directory.shortNameOf(netid), shortNames);
    }

    void add(OutboxErasure.Contact contact) {
        addName(contact.netid(), contact.name(), fullNames);
        if (!contact.address().isEmpty()) {
            (contact.netid().equals(netid) ? addresses : othersAddresses).add(contact.address());
        }
    }

    void add(StoredFile file) {
        String text = file.kind() == StoredFile.Kind.TABLE ? file.text() : "";
        if (StoredFile.mayHave(text, netid.toString())
                || text.lines().limit(1).anyMatch(header -> header.contains(",name,"))) {
            new Table(text).forEach(this::add);
        }
    }

    private void add(Table.Row row) {
        NetId user = NetId.of(row.get("netid"));
        addName(user, row.get("name"), shortNames);
        if (user.equals(netid)) {
            lastSubmit = Math.max(
                    lastSubmit, NumberUtils.toLong(StringUtils.defaultIfEmpty(row.get("submit"), row.get("start"))));
            if (row.get("progress").equals(RunTimes.Progress.RUNNING.name())
                    || STATES_THAT_GO_ON.contains(row.get("state"))) {
                openJobs.add(row.get("jobid"));
            }
        }
        if (NetId.of(row.get("sponsor")).equals(netid)) {
            sponsorKinds.add(row.get("sponsor-kind"));
        }
    }

    /** Where a name is not known, the NetID stands in its place. */
    private void addName(NetId owner, String name, Set<String> ownNames) {
        if (owner.equals(netid)) {
            Stream.of(owner, NetId.of(name))
                    .filter(netid::equals)
                    .map(NetId::toString)
                    .forEach(spellings::add);
        }
        if (!name.isBlank() && !NetId.of(name).equals(owner)) {
            (owner.equals(netid) ? ownNames : othersNames).add(name);
        }
    }

    /** A mailbox that someone else uses too is not the person's own, and must go on getting mail. */
    Traces traces(NetId pseudonym) {
        return new Traces(
                netid.inLowerCase().toString(),
                pseudonym.toString(),
                spellings,
                fullNames,
                shortNames,
                addresses.stream()
                        .filter(address -> !othersAddresses.contains(address))
                        .collect(Collectors.toSet()),
                othersNames,
                sponsorKinds.contains("account") && !sponsorKinds.contains("person"),
                lastSubmit,
                openJobs);
    }
}
