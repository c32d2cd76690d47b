package org.corehours.batch.ingest;

import java.util.Optional;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** A usage key with the sponsor that the directory gives it today. */
record SponsoredKey(UsageKey key, Optional<Party> sponsor) {}
