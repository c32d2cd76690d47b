package org.corehours.ledger;

import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.usage.Affiliation;
import org.corehours.usage.ClusterAccount;
import org.corehours.usage.CountingRules;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;
import org.corehours.usage.UsageTable;

/**
 * The usage of a period and of the time before it, joined with its sponsors. Totals, trends, allocations, charges and the
 * centre's page all start from it. It does not change once it is made.
 */
public final class Ledger {
    /**
     * One cluster's usage in as much of a half month as lies in the period.
     *
     * @param rows count each run as a job only once in the period, unless they are {@code fromHistory}
     * @param missing the days that the rows lack
     */
    public record Part(List<HistoryRow> rows, List<LocalDate> missing, boolean fromHistory) {}

    private final CountingRules rules;
    private final UsageRecord record;
    private final RecordedSponsors recorded;
    private final Map<Period, HalfMonth> halves = new LinkedHashMap<>();
    private final Map<UsageKey, List<Affiliations.Stretch>> sponsors = new HashMap<>();
    private final ServiceCalendar calendar;
    private final AccountIndex accounts;
    private final PeriodUsage usage = new PeriodUsage();
    private final Map<ClusterAccount, Set<String>> lineages = new HashMap<>();
    private final UsageTable table;
    private final List<MonthUsage> months;
    private final List<String> changedSponsors;

    public Ledger(UsageRecord record, RecordedSponsors recorded, People people) {
        UsageAccumulator read = record.usage();
        this.rules = read.rules();
        this.record = record;
        this.recorded = recorded;
        this.calendar = record.calendar();
        Affiliations affiliations =
                new Affiliations(people, recorded, period(), record.rules().isOpen());
        record.halves().forEach(half -> halves.put(half.days(), half.affiliated(affiliations)));
        read.keys().forEach(key -> sponsors.put(key, affiliations.stretchesOf(key)));
        Function<HistoryRow, List<String>> ancestors =
                row -> row.affiliation().ancestors().isEmpty()
                        ? people.ancestorsOfAll()
                        : row.affiliation().ancestors();

        this.accounts = new AccountIndex(List.copyOf(halves.values()), ancestors, calendar);
        for (Period days : period().halfMonths()) {
            HalfMonth half = halfMonth(days);
            usage.add(
                    half,
                    period().contains(days) ? half.fromHistory() : Set.of(),
                    read.in(days),
                    clusters(),
                    affiliations,
                    cluster -> missingIn(half, cluster));
        }
        usage.rows().values().stream()
                .flatMap(List::stream)
                .forEach(row -> lineages.computeIfAbsent(
                                new ClusterAccount(
                                        row.key().cluster(), row.key().account()),
                                absent -> new LinkedHashSet<>())
                        .addAll(ancestors.apply(row)));
        this.table = usage.table(people::shortNameOf);
        this.months = MonthUsage.of(usage.rows());
        this.changedSponsors = affiliations.changesSinceLastMailing(usage.keys());
    }

    /** If the period cuts a half month, an earlier release's rows cannot fill it, so the days that the store lacks stay missing. */
    private List<LocalDate> missingIn(HalfMonth half, String cluster) {
        boolean historyIsUnused =
                !period().contains(half.days()) && half.fromHistory().contains(cluster);
        return half.days()
                .cutTo(period())
                .days()
                .filter(day -> state(cluster, day) == DayState.MISSING
                        || (historyIsUnused && half.hasRunOn(cluster, day) && !record.isStored(cluster, day)))
                .toList();
    }

    public CountingRules rules() {
        return rules;
    }

    public Period period() {
        return rules.period();
    }

    public UsageTable table() {
        return table;
    }

    /** The period's usage by calendar month, and then by key. */
    public List<MonthUsage> months() {
        return months;
    }

    /** The keys that have usage in the period. */
    public Set<UsageKey> keys() {
        return Collections.unmodifiableSet(usage.keys());
    }

    /** The sponsor of a key's runs at one second. The period's first sponsor stands for all earlier time. */
    public Optional<Party> sponsorAt(UsageKey key, long second) {
        return sponsors.getOrDefault(key, List.of()).stream()
                .filter(stretch -> second < stretch.days().endSecond(rules.zone()))
                .findFirst()
                .flatMap(Affiliations.Stretch::sponsor);
    }

    /** The account, and every account that was above it at some time in the period. */
    public Stream<String> lineageOf(String cluster, String account) {
        return Stream.concat(
                Stream.of(account), lineages.getOrDefault(new ClusterAccount(cluster, account), Set.of()).stream());
    }

    /** Describes each person in the period whose sponsor has changed since the last mailing. */
    public List<String> changedSponsors() {
        return changedSponsors;
    }

    /** Every cluster that is on record. */
    public SortedSet<String> clusters() {
        return calendar.clusters();
    }

    public DayState state(String cluster, LocalDate day) {
        return calendar.state(cluster, day);
    }

    /** Is false only before the start of a new cluster, and after the end of a retired one. */
    public boolean existed(String cluster, LocalDate day) {
        return calendar.existed(cluster, day);
    }

    /** Whether an administrator has accepted that the cluster is gone. That can be longer ago than the ledger reaches. */
    public boolean isRetired(String cluster) {
        return clusters().contains(cluster)
                ? !existed(cluster, period().last())
                : record.past().acceptedGaps().stream()
                        .anyMatch(gap -> gap.cluster().equals(Optional.of(cluster)));
    }

    /** The missing days of clusters that were probably new or retired, which no administrator has accepted yet. */
    public List<Gap> possibleAbsences() {
        return calendar.possibleAbsences();
    }

    /** Whether no day is missing for any of these clusters. */
    public boolean isWhole(Collection<String> clusters, Period days) {
        return record.past().span().contains(days)
                && calendar.missingSpan(clusters, days).isEmpty();
    }

    /** The best record of a half month. Nothing is known about the half months after the period. */
    public HalfMonth halfMonth(Period half) {
        return Objects.requireNonNullElseGet(halves.get(half), () -> HalfMonth.unknown(half));
    }

    /** The usage in one of the period's {@link Period#halfMonths}, for each of the {@link #clusters}. */
    public SortedMap<String, Part> partsOf(Period half) {
        return usage.partsOf(half);
    }

    /** The half months of the period in which some of these clusters have their figures from an earlier release. */
    public List<Period> fromHistory(Collection<String> clusters) {
        return period().halfMonths().stream()
                .filter(half -> partsOf(half, clusters).anyMatch(Part::fromHistory))
                .toList();
    }

    /** Whether the period's totals for these clusters lack a day before {@code today}. */
    public boolean lacksDays(Collection<String> clusters, LocalDate today) {
        return period().halfMonths().stream()
                .flatMap(half -> partsOf(half, clusters))
                .anyMatch(part ->
                        !part.missing().isEmpty() && part.missing().get(0).isBefore(today));
    }

    private Stream<Part> partsOf(Period half, Collection<String> clusters) {
        return clusters.stream()
                .flatMap(cluster -> Stream.ofNullable(partsOf(half).get(cluster)));
    }

    /** Whether the account itself has any usage on record. */
    public boolean hasJobsOf(String account) {
        return accounts.hasOwnUsage(account);
    }

    /** Whether the accounts above some account are known, from Slurm or from the record. */
    public boolean knowsTree() {
        return halves.values().stream()
                .flatMap(HalfMonth::unsortedRows)
                .anyMatch(row -> !row.affiliation().ancestors().isEmpty());
    }

    public AccountUse use(Accounts chosen, Period days, Measure measure) {
        return accounts.sum(chosen, days, measure);
    }

    /** The sponsors as they were on record when the command began. */
    public RecordedSponsors recordedSponsors() {
        return recorded;
    }

    /** The days, their gaps, and the sums without their sponsors. */
    public UsageRecord days() {
        return record;
    }

    /** Every half month that the ledger has, in order. */
    public Collection<HalfMonth> record() {
        return Collections.unmodifiableCollection(halves.values());
    }

    /** The half months that lie wholly in the period or before it, and that have a day on record. */
    List<HalfMonth> finishedHalves() {
        return halves.values().stream()
                .filter(half -> half.hasAnyDay() && (period().contains(half.days()) || !period().overlaps(half.days())))
                .toList();
    }

    /** The records of sponsors that a command changes. */
    public Map<Period, HalfSponsors> sponsorsToRecord(SponsorRule.Recorder recorder) {
        boolean bySponsorsJob = recorder.isSponsorsJob();
        Map<Period, HalfSponsors> changed = new LinkedHashMap<>();
        for (HalfMonth half : finishedHalves()) {
            HalfSponsors before = recorded.in(half.days());
            Map<Member, Affiliation> members = new HashMap<>(before.members());
            half.unsortedRows().forEach(row -> members.put(Member.of(row.key()), row.affiliation()));
            boolean isMailedNow = recorder == SponsorRule.Recorder.SPONSORS_MAILING && period().contains(half.days());
            Optional<Period> firstMailing =
                    before.origin().firstMailing().or(() -> isMailedNow ? Optional.of(period()) : Optional.empty());
            Origin origin = before.origin();
            HalfSponsors after = new HalfSponsors(
                    new Origin(bySponsorsJob || origin.bySponsorsJob(), firstMailing, origin.isBilled()), members);
            boolean mayChange = bySponsorsJob
                    || !origin.isSettled()
                    || (recorder == SponsorRule.Recorder.BILL && period().contains(half.days()));
            if (mayChange && !after.equals(before)) {
                changed.put(half.days(), after);
            }
        }
        return changed;
    }
}
