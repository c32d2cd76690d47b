package org.corehours.billing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.ledger.HistoryCsv;
import org.corehours.usage.Affiliation;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Hardware;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/** The file form of what a closed bill keeps besides its lines. Weights are text, so that they keep their digits. */
record StoredClosing(int number, LocalDate issued, List<Month> terms, List<Refund> refunds) {
    /** The terms of one month. Times are epoch seconds, and the clusters of people and funds have Slurm's names. */
    record Month(
            YearMonth month,
            Terms.Bounds bounds,
            StoredRates rates,
            SortedMap<String, Cluster> names,
            List<Person> people,
            List<Account> funds,
            @JsonProperty("runs-by-day") SortedMap<LocalDate, Integer> runs) {
        static Month of(Terms terms) {
            SortedMap<String, Cluster> names = new TreeMap<>();
            terms.names()
                    .byCluster()
                    .forEach((name, rule) ->
                            names.put(name, new Cluster(rule.aliases(), new TreeMap<>(rule.renamed()), rule.split())));
            return new Month(
                    terms.month(),
                    terms.bounds(),
                    StoredRates.of(terms.tariff()),
                    names,
                    terms.people().entrySet().stream()
                            .map(each -> Person.of(each.getKey(), each.getValue()))
                            .sorted(Person.ORDER)
                            .toList(),
                    terms.funds().entrySet().stream()
                            .map(each -> Account.of(each.getKey(), each.getValue()))
                            .sorted(Account.ORDER)
                            .toList(),
                    new TreeMap<>(terms.runs()));
        }

        Terms terms() {
            Map<String, ClusterRules.Rule> rules = new LinkedHashMap<>();
            names.forEach((name, own) -> rules.put(
                    name,
                    new ClusterRules.Rule(
                            own.aliases, own.renamed, own.split, List.of(), Optional.empty(), Hardware.UNKNOWN)));
            return new Terms(
                    month,
                    bounds,
                    rates.tariff(),
                    new ClusterRules(rules),
                    people.stream().collect(Collectors.toMap(Person::place, Person::affiliation)),
                    funds.stream()
                            .collect(Collectors.toMap(
                                    own -> new Terms.Account(own.cluster, own.account), Account::payers)),
                    runs);
        }
    }

    record Cluster(
            List<String> aliases,
            @JsonProperty("rename-partitions") SortedMap<String, String> renamed,
            @JsonProperty("split-partitions") List<String> split) {}

    record Person(
            int half,
            String cluster,
            String account,
            String netid,
            String sponsor,
            @JsonProperty("sponsor-kind") String kind,
            List<String> parents) {
        static final Comparator<Person> ORDER = Comparator.comparing(Person::cluster)
                .thenComparing(Person::account)
                .thenComparing(Person::netid)
                .thenComparingInt(Person::half);

        static Person of(Terms.Place place, Affiliation own) {
            return new Person(
                    place.half(),
                    place.account().cluster(),
                    place.account().name(),
                    place.netid().toString(),
                    own.sponsor().map(Party::id).orElse(""),
                    HistoryCsv.kindOf(own.sponsor()),
                    own.ancestors());
        }

        Terms.Place place() {
            return new Terms.Place(
                    half, NetId.of(netid.intern()), new Terms.Account(cluster.intern(), account.intern()));
        }

        Affiliation affiliation() {
            return new Affiliation(HistoryCsv.sponsor(sponsor.intern(), kind), "", parents);
        }
    }

    record Account(String cluster, String account, String row, List<Share> shares) {
        static final Comparator<Account> ORDER =
                Comparator.comparing(Account::cluster).thenComparing(Account::account);

        static Account of(Terms.Account account, Terms.Payers payers) {
            return new Account(
                    account.cluster(),
                    account.name(),
                    payers.row(),
                    payers.shares().stream()
                            .map(share -> new Share(share.fund(), share.weight().toPlainString()))
                            .toList());
        }

        Terms.Payers payers() {
            return new Terms.Payers(
                    row,
                    shares.stream()
                            .map(share -> new BillLine.Share(share.fund, new BigDecimal(share.weight)))
                            .toList());
        }
    }

    record Share(String fund, String weight) {}

    static StoredClosing of(Bill.Closing closing) {
        return new StoredClosing(
                closing.number(),
                closing.issued(),
                closing.terms().stream().map(Month::of).toList(),
                closing.refunds());
    }

    Bill.Closing closing() {
        return new Bill.Closing(number, issued, terms.stream().map(Month::terms).toList(), refunds);
    }
}
