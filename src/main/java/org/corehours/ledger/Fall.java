package org.corehours.ledger;

import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** A cluster's recorded half month for which the input has more than a tenth less usage. */
public record Fall(String cluster, Period days, Measure measure, long fromSeconds, long toSeconds) {}
