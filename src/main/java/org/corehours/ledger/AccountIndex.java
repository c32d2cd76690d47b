package org.corehours.ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Amounts;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** The ledger's usage by account, so that the sum for an allocation visits only that allocation's accounts. */
final class AccountIndex {
    /** One account's usage on one cluster in one half month. Release 1.0.0 recorded only the total. */
    private record Entry(
            String cluster, String account, ClusterSums record, Optional<List<Amounts>> daily, Amounts total) {
        /** The part of this usage that ran under one QOS. It is not recorded unless the QOS of all the usage is. */
        Entry under(String qos) {
            Amounts all = daily.map(AccountIndex::sumOf).orElse(total);
            Amounts withQos = sumOf(record.dailyByQos().values().stream()
                    .flatMap(accounts -> accounts.getOrDefault(account, List.of()).stream())
                    .toList());
            if (all.exceeds(withQos) || withQos.exceeds(all)) {
                return new Entry(cluster, account, record, Optional.empty(), Amounts.of(any -> Amounts.NOT_RECORDED));
            }
            Optional<List<Amounts>> own =
                    Optional.ofNullable(record.dailyByQos().get(qos)).map(accounts -> accounts.get(account));
            return new Entry(cluster, account, record, own, Amounts.ZERO);
        }
    }

    /** For each half month: each entry under its own account and under each of its ancestors, in lower case. */
    private final NavigableMap<LocalDate, Map<String, List<Entry>>> halves = new TreeMap<>();

    private final ServiceCalendar calendar;

    AccountIndex(List<HalfMonth> records, Function<HistoryRow, List<String>> ancestorsOf, ServiceCalendar calendar) {
        this.calendar = calendar;
        for (HalfMonth half : records) {
            Map<String, List<Entry>> byAccount = new HashMap<>();
            half.clusters().forEach((cluster, record) -> {
                Map<String, List<String>> ancestors = new HashMap<>();
                record.rows().forEach(row -> ancestors.putIfAbsent(row.key().account(), ancestorsOf.apply(row)));
                entries(cluster, record.sums())
                        .forEach(entry -> Stream.concat(
                                        Stream.of(entry.account),
                                        ancestors.getOrDefault(entry.account, List.of()).stream())
                                .forEach(account -> byAccount
                                        .computeIfAbsent(lower(account), absent -> new ArrayList<>(1))
                                        .add(entry)));
            });
            halves.put(half.days().first(), byAccount);
        }
    }

    private static Stream<Entry> entries(String cluster, ClusterSums record) {
        return record.daily()
                .map(daily -> daily.entrySet().stream()
                        .map(own ->
                                new Entry(cluster, own.getKey(), record, Optional.of(own.getValue()), Amounts.ZERO)))
                .orElseGet(() -> record.rows().stream()
                        .map(row -> new Entry(cluster, row.key().account(), record, Optional.empty(), row.amounts())));
    }

    boolean hasOwnUsage(String account) {
        return halves.values().stream()
                .flatMap(byAccount -> byAccount.getOrDefault(lower(account), List.of()).stream())
                .anyMatch(entry -> entry.account.equalsIgnoreCase(account));
    }

    AccountUse sum(Accounts accounts, Period days, Measure measure) {
        Sum sum = new Sum(days, measure);
        // The missing days of a named cluster count even if these accounts have no run on record there.
        accounts.cluster()
                .ifPresent(name -> calendar.clusters().stream()
                        .filter(name::equalsIgnoreCase)
                        .forEach(sum.clusters::add));
        Set<String> names = accounts.names().stream().map(AccountIndex::lower).collect(Collectors.toSet());
        halves.subMap(Period.halfMonthOf(days.first()).first(), true, days.last(), true)
                .forEach((first, byAccount) -> {
                    Set<Entry> seen = Collections.newSetFromMap(new IdentityHashMap<>());
                    names.stream()
                            .flatMap(name -> byAccount.getOrDefault(name, List.of()).stream())
                            .filter(entry -> accounts.withThoseBelow() || names.contains(lower(entry.account)))
                            .filter(entry -> accounts.cluster()
                                    .map(entry.cluster::equalsIgnoreCase)
                                    .orElse(true))
                            .filter(seen::add)
                            .map(entry -> accounts.qos().map(entry::under).orElse(entry))
                            .forEach(entry -> sum.add(entry, Period.halfMonthOf(first)));
                });
        return sum.result();
    }

    private static Amounts sumOf(List<Amounts> days) {
        return days.stream().reduce(Amounts.ZERO, Amounts::plus);
    }

    private static String lower(String account) {
        return account.toLowerCase(Locale.ROOT);
    }

    /** One sum while it is being made. */
    private final class Sum {
        private final Period days;
        private final Measure measure;
        private final Set<String> clusters = new HashSet<>();

        /** The ends of the stretches for which the record lacks this measure. */
        private final List<LocalDate> unmeasured = new ArrayList<>();

        /** The ends of the stretches that are only a part of a total, and so can only be estimated. */
        private final List<LocalDate> estimated = new ArrayList<>();

        private long seconds;
        private double estimatedSeconds;

        Sum(Period days, Measure measure) {
            this.days = days;
            this.measure = measure;
        }

        void add(Entry entry, Period half) {
            clusters.add(entry.cluster);
            Period wanted = half.cutTo(days);
            OptionalLong amount = entry.daily
                    .map(daily -> sumOf(
                            daily.subList(HalfMonth.indexOf(wanted.first()), HalfMonth.indexOf(wanted.last()) + 1)))
                    .orElse(entry.total)
                    .get(measure);
            if (amount.isEmpty()) {
                unmeasured.addAll(List.of(wanted.first(), wanted.last()));
            } else if (entry.daily.isPresent() || wanted.equals(half)) {
                seconds += amount.getAsLong();
            } else if (amount.getAsLong() > 0) {
                estimated.addAll(List.of(wanted.first(), wanted.last()));
                estimatedSeconds += (double) amount.getAsLong() * wanted.length() / half.length();
            }
        }

        AccountUse result() {
            List<LocalDate> unknown = new ArrayList<>(unmeasured);
            calendar.missingSpan(clusters, days).ifPresent(span -> unknown.addAll(List.of(span.first(), span.last())));
            return new AccountUse(
                    seconds,
                    Period.spanning(Stream.concat(unknown.stream(), estimated.stream())
                                    .toList())
                            .map(Period::inWholeHalfMonths),
                    unknown.isEmpty() ? OptionalLong.of(seconds + Math.round(estimatedSeconds)) : OptionalLong.empty());
        }
    }
}
