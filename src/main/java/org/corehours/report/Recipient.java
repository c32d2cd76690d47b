package org.corehours.report;

import java.util.Optional;
import org.corehours.settings.Address;
import org.corehours.usage.Sponsor;

/**
 * Someone who has a report.
 *
 * @param isAccount a Slurm account without a sponsor, whose report is printed and never mailed
 */
public record Recipient(String netid, boolean isAccount, String name, Optional<Address> address) {
    Sponsor asSponsor() {
        return new Sponsor(netid, isAccount);
    }
}
