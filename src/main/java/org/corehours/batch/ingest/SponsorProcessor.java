package org.corehours.batch.ingest;

import org.corehours.people.Directory;
import org.corehours.usage.UsageKey;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** Looks up today's sponsor of a usage key. */
record SponsorProcessor(Directory directory) implements ItemProcessor<UsageKey, SponsoredKey> {
    @Override
    public SponsoredKey process(UsageKey key) {
        return new SponsoredKey(key, directory.sponsorOf(key));
    }
}
