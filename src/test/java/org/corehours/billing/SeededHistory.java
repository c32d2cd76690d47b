package org.corehours.billing;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.corehours.usage.Affiliation;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.EndState;
import org.corehours.usage.Hardware;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Placement;
import org.corehours.usage.Run;
import org.corehours.usage.SharedGpus;
import org.corehours.usage.UsageKey;

/** A site in 2024 whose runs, people and settings change at random. Its runs are those of the store, which a purge leaves alone. */
final class SeededHistory implements PlainFacts {
    static final List<YearMonth> MONTHS = IntStream.rangeClosed(3, 8)
            .mapToObj(month -> YearMonth.of(2024, month))
            .toList();
    static final List<String> ACCOUNTS = List.of("phys", "chem", "bio");
    private static final List<String> USERS = List.of("ada", "bob", "cyd");
    private static final long FIRST_SECOND = MONTHS.get(0).atDay(1).toEpochDay() * 86_400;

    static final class Record {
        String id;
        String user;
        String account;
        String partition;
        String state = "COMPLETED";
        long start;
        long end;
        int cpus;

        boolean touches(Terms.Bounds month) {
            return start < month.until() && end > month.from();
        }
    }

    final List<Record> runs = new ArrayList<>();
    final Map<String, String> sponsors = new HashMap<>();
    final Map<String, Map<String, Integer>> funds = new HashMap<>();
    final Set<String> refunded = new HashSet<>();
    final List<Record> lost = new ArrayList<>();
    BillingOracle.Prices prices = new BillingOracle.Prices(100, 40, false);

    private final Random random;
    private String cluster = "alder";

    SeededHistory(Random random) {
        this.random = random;
        USERS.forEach(user -> sponsors.put(user, "grace"));
        IntStream.range(0, 25).forEach(any -> addRun());
        ACCOUNTS.forEach(this::changeFunds);
    }

    <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** Makes one change. Returns whether it is one that may change what a closed month owes. */
    boolean change() {
        int kind = random.nextInt(11);
        switch (kind) {
            case 0, 1 -> addRun();
            case 2 -> requeue(any(runs));
            case 3 -> any(runs).state = "NODE_FAIL";
            case 4 -> lost.clear();
            case 5 -> any(runs).cpus += 3;
            case 6 -> sponsors.put(any(USERS), any(List.of("grace", "hal", "ida")));
            case 7 -> changeFunds(any(ACCOUNTS));
            case 8 -> funds.remove(any(ACCOUNTS));
            case 9 -> cluster = any(List.of("alder", "oak", "elm"));
            default ->
                prices = new BillingOracle.Prices(random.nextInt(200), random.nextInt(200), random.nextBoolean());
        }
        return kind <= 5;
    }

    private Record addRun() {
        Record run = new Record();
        run.id = Integer.toString(runs.size() + 1);
        run.user = any(USERS);
        run.account = any(ACCOUNTS);
        run.partition = any(List.of("cpu", "long"));
        run.start = FIRST_SECOND + random.nextInt(184 * 86_400);
        run.end = run.start + 1 + random.nextInt(random.nextBoolean() ? 3600 : 12 * 86_400);
        run.cpus = 1 + random.nextInt(64);
        runs.add(run);
        return run;
    }

    private void requeue(Record first) {
        if (runs.stream().filter(run -> run.id.equals(first.id)).count() == 1) {
            Record next = addRun();
            next.id = first.id;
            next.user = first.user;
            next.account = first.account;
            next.end += first.end - next.start;
            next.start = first.end;
        }
    }

    private void changeFunds(String account) {
        Map<String, Integer> shares = new LinkedHashMap<>();
        for (int left = 100, share; left > 0; left -= share) {
            share = Math.min(left, 1 + random.nextInt(90));
            shares.merge("F" + random.nextInt(4), share, Integer::sum);
        }
        funds.put(account, shares);
    }

    boolean hasLostDayIn(YearMonth month) {
        return lost.stream().anyMatch(run -> run.touches(Terms.Bounds.of(month, ZoneOffset.UTC)));
    }

    Today today(List<Adjustment> rows) {
        Map<String, List<BillLine.Share>> shares = new HashMap<>();
        funds.forEach((account, own) -> shares.put(
                account,
                own.entrySet().stream()
                        .map(fund -> new BillLine.Share(fund.getKey(), BigDecimal.valueOf(fund.getValue(), 2)))
                        .toList()));
        Tariff tariff = new Tariff(
                Currency.getInstance("USD"),
                List.of(
                        rate("state", "NODE_FAIL", 0),
                        rate("partition", "long", prices.special()),
                        rate("", "", prices.usual())),
                false);
        ClusterRules names = new ClusterRules(Map.of(
                cluster,
                new ClusterRules.Rule(
                        List.of("alder"),
                        prices.isLongRenamed() ? Map.of("long", "slow") : Map.of(),
                        List.of(),
                        List.of(),
                        Optional.empty(),
                        Hardware.UNKNOWN)));
        return new Today(
                LocalDate.of(2025, 1, 5),
                ZoneOffset.UTC,
                tariff,
                names,
                month -> new Funds(Optional.empty(), shares, Map.of()),
                new Adjustments(rows));
    }

    private static Rate rate(String key, String value, int price) {
        return new Rate(
                Selector.of(asked -> Optional.of(value).filter(any -> asked.equals(key))),
                Optional.empty(),
                Optional.of(BigDecimal.valueOf(price, 4)),
                Map.of(),
                Optional.empty());
    }

    @Override
    public void forEachRun(Terms.Bounds month, Consumer<Run> each) {
        runs.stream()
                .filter(run -> run.touches(month) && !lost.contains(run))
                .forEach(run -> each.accept(new Run(
                        new UsageKey("alder", run.partition, NetId.of(run.user), run.account),
                        "alder",
                        run.id,
                        EndState.of(run.state),
                        run.start,
                        run.start,
                        run.end,
                        run.end - run.start,
                        run.cpus,
                        0,
                        1,
                        Map.of(),
                        -1,
                        0,
                        false,
                        run.state,
                        0,
                        run.start,
                        SharedGpus.NONE,
                        "",
                        new Placement("", "", 0),
                        "")));
    }

    @Override
    public Affiliation affiliationOf(Period half, UsageKey key) {
        return new Affiliation(
                Optional.of(Party.person(NetId.of(sponsors.get(key.netid().toString())))), "", List.of());
    }

    @Override
    public Optional<String> unknownAccount(String account) {
        return Optional.empty();
    }

    @Override
    public List<Period> lostDays(YearMonth month) {
        return hasLostDayIn(month) ? List.of(Period.monthFrom(month.atDay(1))) : List.of();
    }
}
