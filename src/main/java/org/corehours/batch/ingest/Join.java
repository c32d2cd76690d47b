package org.corehours.batch.ingest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.corehours.batch.JobValue;
import org.corehours.host.Host;
import org.corehours.host.StopSignal;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Past;
import org.corehours.people.Directory;
import org.corehours.people.PeopleToday;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** The writer of the join step. It collects today's sponsor of each usage key, and then makes the ledger. */
final class Join implements ItemWriter<SponsoredKey> {

    private final LedgerRules rules;
    private final StopSignal stop;
    private final Directory directory;
    private final Supplier<ExportTotals> totals;
    private final Supplier<Past> past;
    private final JobValue<Ledger> ledger;
    private final Map<UsageKey, Party> sponsors = new HashMap<>();

    Join(
            LedgerRules rules,
            Host host,
            Directory directory,
            Supplier<ExportTotals> totals,
            Supplier<Past> past,
            JobValue<Ledger> ledger) {

        this.rules = rules;
        this.stop = host.stop();
        this.directory = directory;
        this.totals = totals;
        this.past = past;
        this.ledger = ledger;
    }

    List<UsageKey> keys() {
        return PeopleToday.lookUpKeys(directory, totals.get().usage(), past.get(), stop);
    }

    @Override
    public void write(Chunk<? extends SponsoredKey> keys) {
        keys.forEach(each -> each.sponsor().ifPresent(sponsor -> sponsors.put(each.key(), sponsor)));
    }

    void finish() {
        ledger.set(new Ledger(totals.get().usage(), new PeopleToday(directory, sponsors), past.get(), rules));
    }
}
