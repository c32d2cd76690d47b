package org.corehours.batch.ingest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.corehours.batch.JobValue;
import org.corehours.host.Host;
import org.corehours.host.StopSignal;
import org.corehours.ingest.LedgerSource;
import org.corehours.ledger.Ledger;
import org.corehours.people.Directory;
import org.corehours.people.PeopleToday;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Safeguard;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** The writer of the join step. It collects today's sponsor of each usage key, and then makes the ledger. */
final class Join implements ItemWriter<SponsoredKey> {

    private final StopSignal stop;
    private final boolean keepsCoordinators;
    private final Directory directory;
    private final Supplier<LedgerSource.Sums> sums;
    private final JobValue<Ledger> ledger;
    private final Map<UsageKey, Party> sponsors = new HashMap<>();

    Join(
            ReportRequest request,
            Host host,
            Directory directory,
            Supplier<LedgerSource.Sums> sums,
            JobValue<Ledger> ledger) {
        this.stop = host.stop();
        this.keepsCoordinators = !request.forced().contains(Safeguard.SPONSORS);
        this.directory = directory;
        this.sums = sums;
        this.ledger = ledger;
    }

    List<UsageKey> keys() {
        directory.recall(sums.get().sponsors(), keepsCoordinators);
        return PeopleToday.lookUpKeys(directory, sums.get().record(), sums.get().sponsors(), stop);
    }

    @Override
    public void write(Chunk<? extends SponsoredKey> keys) {
        keys.forEach(each -> each.sponsor().ifPresent(sponsor -> sponsors.put(each.key(), sponsor)));
    }

    void finish() {
        ledger.set(new Ledger(sums.get().record(), sums.get().sponsors(), new PeopleToday(directory, sponsors)));
    }
}
