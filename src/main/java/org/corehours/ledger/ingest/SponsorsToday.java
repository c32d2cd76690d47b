package org.corehours.ledger.ingest;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** The writer of the join step. It collects today's sponsor of each usage key. */
final class SponsorsToday implements ItemWriter<SponsorsToday.Found> {

    /** A usage key with the sponsor that the directory gives it today. */
    record Found(UsageKey key, Optional<Party> sponsor) {}

    private final Map<UsageKey, Party> sponsors = new HashMap<>();

    @Override
    public void write(Chunk<? extends Found> keys) {
        keys.forEach(each -> each.sponsor().ifPresent(sponsor -> sponsors.put(each.key(), sponsor)));
    }

    Map<UsageKey, Party> byKey() {
        return sponsors;
    }
}
