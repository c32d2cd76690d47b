package org.corehours.billing;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.corehours.ledger.Affiliations;
import org.corehours.ledger.HalfMonth;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Namesakes;
import org.corehours.ledger.PeopleToday;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.ledger.ingest.LedgerSource;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.people.Directory;
import org.corehours.records.store.Coverage;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** Answers the questions of the drafting from the merged runs, the recorded sponsors and the directory. */
final class StoredFacts implements Facts {
    private final LedgerSource ledgers;
    private final Coverage stored;
    private final Ledger ledger;
    private final Directory directory;
    private final RecordedSponsors recorded;
    private final LedgerRules judging;
    private final Affiliations affiliations;
    private final Map<UsageKey, Party> sponsorsToday = new HashMap<>();
    private final Set<NetId> namesakes;
    private final KnownNames known;
    private final Map<YearMonth, Boolean> lackingRuns = new HashMap<>();

    /** {@code recorded} has the sponsors of every closed month, and {@code ledger} is that of the month that is billed. */
    StoredFacts(
            LedgerSource ledgers, Ledger ledger, Directory directory, RecordedSponsors recorded, LedgerRules judging) {
        this.ledgers = ledgers;
        this.stored = ledgers.runs().store().coverage(ledger.rules().zone());
        this.ledger = ledger;
        this.directory = directory;
        this.recorded = recorded;
        this.judging = judging;
        this.affiliations = new Affiliations(
                new PeopleToday(directory, sponsorsToday), recorded, ledger.period(), judging.isOpen());
        this.namesakes = Namesakes.in(ledger.table(), directory);
        this.known = new KnownNames(ledger.record(), directory.accountsInSlurm());
    }

    @Override
    public void forEachRun(Terms.Bounds month, Consumer<Run> each) {
        ledgers.runs().forEachBetween(month.from(), month.until(), each);
    }

    /** An account without a sponsor stands as its own sponsor, unless it would be taken for a person. */
    @Override
    public Affiliation affiliationOf(Period half, UsageKey key) {
        if (!directory.ranJobs(key.netid())) {
            directory.addUsers(List.of(key.netid()));
        }
        directory.sponsorOf(key).ifPresent(sponsor -> sponsorsToday.put(key, sponsor));
        Affiliation found = affiliations.of(half, key);
        return new Affiliation(
                found.sponsor().filter(party -> !party.isAccount() || !isPerson(NetId.of(party.id()))),
                "",
                found.ancestors());
    }

    private boolean isPerson(NetId name) {
        directory.lookUp(List.of(name));
        return namesakes.contains(name)
                || directory.exists(name)
                || recorded.forgotten().has(name);
    }

    @Override
    public boolean hasRecordedSponsor(Period half, UsageKey key) {
        return recorded.isBySponsorsJob(half, key);
    }

    /** An account that has left Slurm's tree keeps the place that it last had. */
    @Override
    public Affiliation affiliationOf(String account) {
        List<String> parents = ledger.record().stream()
                .flatMap(HalfMonth::unsortedRows)
                .filter(row -> row.key().account().equalsIgnoreCase(account))
                .map(row -> row.affiliation().ancestors())
                .filter(above -> !above.isEmpty())
                .reduce((older, newer) -> newer)
                .orElseGet(() -> directory.ancestorsOf("", account));
        return new Affiliation(directory.ownerOf("", account), "", parents);
    }

    @Override
    public Optional<String> unknownAccount(String account) {
        return known.unknownAccount(account);
    }

    @Override
    public List<Period> lostDays(YearMonth month) {
        return Period.joined(
                Period.monthFrom(month.atDay(1)).days().filter(ledgers.runs().lostDays()::contains));
    }

    @Override
    public boolean isRecorded(LocalDate day) {

        return stored.clusters().keySet().stream().anyMatch(cluster -> stored.has(cluster, new Period(day, day)));
    }

    @Override
    public boolean lacksRunsOf(YearMonth month) {
        return lackingRuns.computeIfAbsent(month, absent -> {
            Period days = Period.monthFrom(month.atDay(1));
            CountingRules rules = new CountingRules(
                    days, ledger.rules().zone(), Counting.PERIOD, ledger.rules().clusters());
            return ledgers
                    .addUp(rules, days, Optional.empty(), judging, RunTotals.Wanted.NONE, false)
                    .record()
                    .halves()
                    .stream()
                    .anyMatch(half -> !half.fromHistory().isEmpty());
        });
    }
}
