package org.corehours.alerts;

import java.time.Instant;
import java.util.Optional;
import java.util.SortedMap;

/**
 * When each kind of work last succeeded. A time that is not known is absent.
 *
 * @param mailings the time for each type of report
 */
record Successes(Optional<Instant> watch, SortedMap<String, Instant> mailings, Optional<Instant> bill) {}
