package org.corehours.ledger;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.records.store.Coverage;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Days;
import org.corehours.usage.EndState;
import org.corehours.usage.Footprint;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Placement;
import org.corehours.usage.Run;
import org.corehours.usage.RunNormaliser;
import org.corehours.usage.SharedGpus;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;

/**
 * Makes ledgers of 2024 without a job or a database. Runs are written as {@code alder 09-01..09-30; birch 09-10}: on each
 * of those days the cluster has one run of an hour on 4 CPUs, by ada, under the account lab, whose parent is dept.
 */
public final class Books {
    public static final Party GRACE = Party.person(NetId.of("grace"));

    private final Set<Run> stored = new HashSet<>();
    private Coverage coverage = Coverage.NONE;
    private final List<Gap> accepted = new ArrayList<>();
    private LocalDate today = LocalDate.of(2025, 1, 1);

    public static Period days(String range) {
        String[] ends = range.strip().split("\\.\\.");
        return new Period(LocalDate.parse("2024-" + ends[0]), LocalDate.parse("2024-" + ends[ends.length - 1]));
    }

    public Books today(String day) {
        today = days(day).first();
        return this;
    }

    /** Archives a period. The {@code force} names the safeguards to override. */
    public Books archive(String period, String runs, String force) {
        UsageRecord record = read(period, runs, force).days();
        stored.addAll(runsIn(days(period), runs));
        coverage = record.coverage();
        accepted.addAll(record.acceptedGaps());
        return this;
    }

    public Books archive(String period, String runs) {
        return archive(period, runs, "");
    }

    public Ledger read(String period, String runs) {
        return read(period, runs, "");
    }

    public Ledger read(String period, String runs, String force) {
        return read(days(period), runsIn(days(period), runs), force);
    }

    Ledger read(Period days, List<Run> listed, String force) {
        Set<Run> all = new HashSet<>(stored);
        all.addAll(listed);
        Period span = PastUsage.spanFor(days, Optional.empty());
        Map<Period, SortedMap<String, ClusterSums>> earlier = new HashMap<>();
        span.halfMonths().stream()
                .filter(half -> half.first().isBefore(days.first()))
                .forEach(half -> earlier.put(half, addUp(all, half).sumsOf(half)));
        Set<String> clusters = listed.stream().map(Run::slurmCluster).collect(Collectors.toSet());
        UsageRecord record = new UsageRecord(
                addUp(all, days),
                new PastUsage(span, earlier, coverage, Set.of(), fromStore -> fromStore, accepted),
                new InputScope(Days.of(days, ZoneOffset.UTC), clusters, LocalDate.MIN, Optional.empty()),
                new LedgerRules(today, 3, force.contains("gap"), origin -> false));
        return new Ledger(record, RecordedSponsors.NONE, new Lab());
    }

    private static List<Run> runsIn(Period period, String runs) {
        return Stream.of(runs.split(";"))
                .map(part -> part.strip().split(" +"))
                .filter(words -> words.length == 2)
                .flatMap(words -> days(words[1]).days().filter(period::contains).map(day -> run(words[0], day)))
                .toList();
    }

    private static UsageAccumulator addUp(Set<Run> runs, Period period) {
        CountingRules rules = new CountingRules(period, ZoneOffset.UTC, Counting.PERIOD, new ClusterRules(Map.of()));
        RunNormaliser normaliser = new RunNormaliser(rules);
        UsageAccumulator usage = new UsageAccumulator(rules);
        Footprint footprint = new Footprint(Footprint.Spread.EVEN, 0, 0, false, 0, 0, Footprint.NO_CEILING, false, 0);
        runs.stream()
                .filter(normaliser::concerns)
                .forEach(run -> usage.add(normaliser.normalise(run, null, footprint)));
        usage.finish();
        return usage;
    }

    private record Lab() implements People {
        @Override
        public Optional<Party> sponsorOf(UsageKey key) {
            return Optional.of(GRACE);
        }

        @Override
        public Optional<String> departmentOf(UsageKey key, Optional<Party> sponsor) {
            return Optional.empty();
        }

        @Override
        public List<String> ancestorsOf(String cluster, String account) {
            return List.of("dept");
        }

        @Override
        public List<String> ancestorsOfAll() {
            return List.of();
        }

        @Override
        public String shortNameOf(NetId netid) {
            return netid.toString();
        }
    }

    private static Run run(String cluster, LocalDate day) {
        long start = day.atTime(10, 0).toEpochSecond(ZoneOffset.UTC);
        UsageKey key = new UsageKey(cluster, "cpu", NetId.of("ada"), "lab");
        return new Run(
                key,
                cluster,
                "1",
                EndState.OTHER,
                start,
                start,
                start + 3600,
                3600,
                4,
                0,
                1,
                Map.of(),
                4,
                0,
                false,
                "COMPLETED",
                0,
                start,
                SharedGpus.NONE,
                "normal",
                new Placement("", "", 0),
                "");
    }
}
