package org.corehours.people;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.platform.Host;
import org.corehours.usage.NetId;

/** Tells whether {@code getent passwd} knows a NetID, even if {@code passwd} is not a people source. */
final class SystemUsers {
    private final PasswdPeople passwd;
    private final Set<NetId> asked = new HashSet<>();
    private final Set<NetId> known = new HashSet<>();

    SystemUsers(Host host) {
        this.passwd = new PasswdPeople(host);
    }

    /** The same call of getent also asks for {@code likelyNext}, so that there are few calls. */
    boolean include(NetId netid, Collection<NetId> likelyNext) {
        if (!asked.contains(netid)) {
            List<NetId> fresh = Stream.concat(Stream.of(netid), likelyNext.stream())
                    .filter(each -> !asked.contains(each))
                    .toList();
            passwd.find(fresh).forEach(person -> known.add(person.netid()));
            asked.addAll(fresh);
        }
        return known.contains(netid);
    }
}
