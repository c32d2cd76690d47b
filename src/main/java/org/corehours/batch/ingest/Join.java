package org.corehours.batch.ingest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.batch.JobValue;
import org.corehours.host.Host;
import org.corehours.host.StopSignal;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Past;
import org.corehours.people.Directory;
import org.corehours.people.PeopleToday;
import org.corehours.request.ReportRequest;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** The writer of the join step. It collects today's sponsor of each usage key, and then makes the ledger. */
final class Join implements ItemWriter<SponsoredKey> {
    private static final int USERS_IN_LOOKUP = 500;

    private final Period period;
    private final LedgerRules rules;
    private final StopSignal stop;
    private final Directory directory;
    private final Supplier<ExportTotals> totals;
    private final Supplier<Past> past;
    private final JobValue<Ledger> ledger;
    private final Map<UsageKey, Party> sponsors = new HashMap<>();

    Join(
            ReportRequest request,
            LedgerRules rules,
            Host host,
            Directory directory,
            Supplier<ExportTotals> totals,
            Supplier<Past> past,
            JobValue<Ledger> ledger) {
        this.period = request.period();
        this.rules = rules;
        this.stop = host.stop();
        this.directory = directory;
        this.totals = totals;
        this.past = past;
        this.ledger = ledger;
    }

    /** The keys of the input and of the history. Their people are looked up first, because a directory answers many at once. */
    List<UsageKey> keys() {
        List<UsageKey> keys = Stream.concat(
                        totals.get().usage().keys().stream(), past.get().keysIn(period))
                .distinct()
                .toList();
        List<NetId> users = keys.stream()
                .map(UsageKey::netid)
                .distinct()
                .sorted(NetId.ORDER)
                .toList();
        for (int from = 0; from < users.size(); from += USERS_IN_LOOKUP) {
            stop.check();
            directory.addUsers(users.subList(from, Math.min(users.size(), from + USERS_IN_LOOKUP)));
        }
        directory.lookUp(past.get().sponsors());
        return keys;
    }

    @Override
    public void write(Chunk<? extends SponsoredKey> keys) {
        keys.forEach(each -> each.sponsor().ifPresent(sponsor -> sponsors.put(each.key(), sponsor)));
    }

    void finish() {
        ledger.set(new Ledger(totals.get().usage(), new PeopleToday(directory, sponsors), past.get(), rules));
    }
}
