package org.corehours.billing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.usage.Affiliation;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/**
 * All that decides what a month's runs cost, and who pays for them. A closed month keeps its terms.
 *
 * @param names the names of clusters and partitions, by which the rates select
 * @param people the sponsor and the parent accounts of everyone who has run a job
 * @param runs how many runs started on each day, in UTC. The store only gains runs, so a lower count shows a loss.
 */
record Terms(
        YearMonth month,
        Bounds bounds,
        Tariff tariff,
        ClusterRules names,
        Map<Place, Affiliation> people,
        Map<Account, Payers> funds,
        Map<LocalDate, Integer> runs) {

    /** The first second of a month, of its second half, and of the next month. */
    record Bounds(long from, long middle, long until) {
        static Bounds of(YearMonth month, ZoneId zone) {
            Period days = Period.monthFrom(month.atDay(1));
            return new Bounds(days.startSecond(zone), days.halfMonths().get(1).startSecond(zone), days.endSecond(zone));
        }

        Run.Part partOf(Run run, int half, long notBefore, long notAfter) {
            return run.partIn(
                    Math.max(notBefore, half == 0 ? from : middle), Math.min(notAfter, half == 0 ? middle : until));
        }
    }

    /** An account on a cluster, under Slurm's names. */
    record Account(String cluster, String name) {}

    /** One person's work on one account in the first (0) or the second (1) half of the month. */
    record Place(int half, NetId netid, Account account) {
        static Place of(int half, Run run) {
            return new Place(
                    half,
                    run.key().netid(),
                    new Account(run.key().cluster(), run.key().account()));
        }

        /** The key of this place's runs in one of Slurm's partitions, under these names. */
        UsageKey keyIn(ClusterRules names, String partition, boolean holdsGpus) {
            UsageKey owner = keyIn(names);
            return new UsageKey(
                    owner.cluster(),
                    names.of(owner.cluster()).partition(partition, holdsGpus),
                    owner.netid(),
                    owner.account());
        }

        UsageKey keyIn(ClusterRules names) {
            return new UsageKey(names.name(account.cluster), "", netid, account.name);
        }
    }

    /**
     * The funds of an account.
     *
     * @param row the account or parent account whose rows in the funds file gave them
     */
    record Payers(String row, List<BillLine.Share> shares) {
        /** An account without a fund is billed under its own name. */
        static final Payers NONE = new Payers("", List.of());

        /** Bills of releases before 2.0.0 do not say which rows gave their funds. */
        static final String UNKNOWN_ROW = "?";

        boolean hasFundsOf(Payers other) {
            return names().equals(other.names());
        }

        Set<String> names() {
            return shares.stream().map(BillLine.Share::fund).collect(Collectors.toSet());
        }

        /** The part of the account that a fund pays, from 0 to 1. */
        BigDecimal partOf(String fund) {
            BigDecimal all = shares.stream().map(BillLine.Share::weight).reduce(BigDecimal.ZERO, BigDecimal::add);
            return shares.stream()
                    .filter(share -> share.fund().equalsIgnoreCase(fund))
                    .map(share -> share.weight().divide(all, MathContext.DECIMAL64))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
        }

        List<BillLine.Share> sharesOf(BillLine line) {
            String ownName = StringUtils.firstNonEmpty(
                    line.key().account(), line.sponsor(), line.key().netid().toString());
            return shares.isEmpty() ? List.of(new BillLine.Share(ownName, BigDecimal.ONE)) : shares;
        }
    }

    static Terms withoutPeople(YearMonth month, Bounds bounds, Tariff tariff, ClusterRules names) {
        return new Terms(month, bounds, tariff, names, Map.of(), Map.of(), Map.of());
    }

    Terms with(Map<Place, Affiliation> otherPeople, Map<Account, Payers> otherFunds) {
        return new Terms(month, bounds, tariff, names, otherPeople, otherFunds, runs);
    }

    Terms counting(Map<LocalDate, Integer> otherRuns) {
        return new Terms(month, bounds, tariff, names, people, funds, otherRuns);
    }

    /** Gives the funds of each line that was priced by these terms. */
    Function<BillLine, List<BillLine.Share>> split() {
        Map<Account, Payers> named = new HashMap<>();
        funds.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Account::cluster)))
                .forEach(each -> named.putIfAbsent(
                        new Account(names.name(each.getKey().cluster), each.getKey().name), each.getValue()));
        return line -> named.getOrDefault(
                        new Account(line.key().cluster(), line.key().account()), Payers.NONE)
                .sharesOf(line);
    }

    /** The accounts above each account, nearest first. If an account moved in the month, these are its later parents. */
    Map<Account, List<String>> parents() {
        Map<Account, List<String>> parents = new HashMap<>();
        people.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(Place::half)))
                .forEach(each ->
                        parents.put(each.getKey().account, each.getValue().ancestors()));
        return parents;
    }
}
