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
import org.corehours.report.data.PeriodFigures;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Roster;
import org.corehours.usage.UsageKey;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** The writer of the join step. It collects the sponsor of each usage key, and then makes the ledger. */
final class Join implements ItemWriter<SponsoredKey> {
    private static final int USERS_IN_LOOKUP = 500;

    private final ReportRequest request;
    private final LedgerRules rules;
    private final LookBack lookBack;
    private final StopSignal stop;
    private final Directory directory;
    private final Supplier<ExportTotals> totals;
    private final Supplier<Past> past;
    private final JobValue<Ledger> ledger;
    private final Map<UsageKey, Party> sponsors = new HashMap<>();

    Join(
            ReportRequest request,
            Settings settings,
            PeriodFigures.Dates dates,
            LookBack lookBack,
            Host host,
            Directory directory,
            Supplier<ExportTotals> totals,
            Supplier<Past> past,
            JobValue<Ledger> ledger) {
        this.request = request;
        this.rules = new LedgerRules(
                dates.byClock(),
                settings.safeguards().maxGapDays(),
                request.forced().contains(Safeguard.GAP),
                request.forced().contains(Safeguard.HISTORY));
        this.lookBack = lookBack;
        this.stop = host.stop();
        this.directory = directory;
        this.totals = totals;
        this.past = past;
        this.ledger = ledger;
    }

    /** The keys to join. All their users are looked up first, because the directory answers many at once. */
    List<UsageKey> keys() {
        List<NetId> users = totals.get().usage().netids();
        for (int from = 0; from < users.size(); from += USERS_IN_LOOKUP) {
            stop.check();
            directory.addUsers(users.subList(from, Math.min(users.size(), from + USERS_IN_LOOKUP)));
        }
        if (lookBack.only()) {
            directory.fallBackOn(
                    past.get().sponsorsIn(request.period(), request.rules().clusters()));
        }
        return totals.get().usage().keys();
    }

    @Override
    public void write(Chunk<? extends SponsoredKey> keys) {
        keys.forEach(each -> each.sponsor().ifPresent(sponsor -> sponsors.put(each.key(), sponsor)));
    }

    void finish() {
        Map<NetId, String> names = new HashMap<>();
        totals.get().usage().netids().forEach(netid -> names.put(netid, directory.shortNameOf(netid)));
        ledger.set(
                new Ledger(totals.get().usage(), new Roster(sponsors, names), directory::lineageOf, past.get(), rules));
    }
}
