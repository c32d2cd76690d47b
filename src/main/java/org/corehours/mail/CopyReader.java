package org.corehours.mail;

import org.corehours.settings.Address;
import org.corehours.usage.NetId;

/**
 * Someone who gets a copy of a sponsor's report.
 *
 * @param netid the name under which the settings know the reader, which may be an address
 * @param listed whether {@code mail.copies} names the reader; otherwise the reader is a coordinator of the sponsor's
 *     accounts
 */
public record CopyReader(Address address, NetId netid, boolean listed) {}
