package org.corehours.report;

import java.util.List;

/**
 * How a mailing went, for the digest.
 *
 * @param dryRun nothing was sent, and {@code sent} says how many would be
 */
public record DeliveryView(
        boolean dryRun, int sent, List<Case> refused, List<Case> uncertain, List<String> unsubscribed) {

    /** Someone who may not have their report. */
    public record Case(String netid, String reason) {}
}
