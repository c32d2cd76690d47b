package org.corehours.report;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.people.Directory;
import org.corehours.settings.Address;
import org.corehours.usage.ReportType;
import org.corehours.usage.Sponsor;
import org.corehours.usage.UsageKey;
import org.corehours.usage.UsageTable;

/**
 * Someone who has a report.
 *
 * @param isAccount a Slurm account without a sponsor, whose report is printed and never mailed
 */
public record Recipient(String netid, boolean isAccount, String name, Optional<Address> address) {
    /** Everyone who has a report, by NetID. An address carries its owner's name, for the To header. */
    public static List<Recipient> all(ReportType type, UsageTable table, Directory directory) {
        Stream<Sponsor> all = type == ReportType.SPONSORS
                ? table.bySponsor().keySet().stream()
                : table.byUser().keySet().stream()
                        .filter(netid -> !netid.equals(UsageKey.UNKNOWN_USER))
                        .map(Sponsor::person);
        return all.map(who -> who.isAccount()
                        ? new Recipient(who.id(), true, who.id(), Optional.empty())
                        : person(who.id(), directory))
                .toList();
    }

    private static Recipient person(String netid, Directory directory) {
        String name = directory.nameOf(netid);
        return new Recipient(
                netid, false, name, directory.addressOf(netid).map(address -> new Address(address.mailbox(), name)));
    }

    Sponsor asSponsor() {
        return new Sponsor(netid, isAccount);
    }
}
