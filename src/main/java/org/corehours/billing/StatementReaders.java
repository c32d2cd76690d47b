package org.corehours.billing;

import static java.util.Objects.requireNonNullElseGet;

import java.time.YearMonth;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.corehours.settings.Address;
import org.corehours.usage.UsageKey;
import org.jspecify.annotations.Nullable;

/** Says who may read which lines of a bill. A line goes to the address in its account's row of the funds file, or else to its sponsor. */
final class StatementReaders {
    /**
     * One reader's part of a statement.
     *
     * @param reader a mailbox, a sponsor's NetID, or nothing if the lines have no sponsor
     * @param address is the one from the funds file; it is empty for a sponsor
     * @param positions where the reader's lines stand in the whole statement
     */
    record Delivery(String reader, Optional<Address> address, Statement statement, BitSet positions) {}

    private final FundsFile funds;
    private final Books books;
    private final BiFunction<String, String, List<String>> parentsToday;
    private final Map<YearMonth, Map<Terms.Account, List<String>>> parents = new HashMap<>();

    /** {@code parentsToday} takes a cluster and an account. */
    StatementReaders(FundsFile funds, Books books, BiFunction<String, String, List<String>> parentsToday) {
        this.funds = funds;
        this.books = books;
        this.parentsToday = parentsToday;
    }

    List<Delivery> of(Statement whole) {
        SortedMap<String, BitSet> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, Address> addresses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int at = 0; at < whole.lines().size(); at++) {
            BillLine line = whole.lines().get(at);
            List<Address> ofRow = funds.addressesOf(whole.fund(), lineageOf(line), line.forMonth(), whole.month());
            ofRow.forEach(address -> addresses.putIfAbsent(address.mailbox(), address));
            for (String reader : ofRow.isEmpty()
                    ? List.of(line.sponsor())
                    : ofRow.stream().map(Address::mailbox).toList()) {
                positions.computeIfAbsent(reader, absent -> new BitSet()).set(at);
            }
        }
        return positions.entrySet().stream()
                .map(each -> new Delivery(
                        each.getKey(),
                        Optional.ofNullable(addresses.get(each.getKey())),
                        whole.only(each.getValue().stream()
                                .mapToObj(whole.lines()::get)
                                .toList()),
                        each.getValue()))
                .toList();
    }

    private List<String> lineageOf(BillLine line) {
        UsageKey key = line.key();
        List<String> above = key.cluster().isEmpty() ? latestParentsOf(line) : recordedParents(line.forMonth(), key);
        return Stream.concat(
                        Stream.of(key.account()),
                        requireNonNullElseGet(above, () -> parentsToday.apply(key.cluster(), key.account())).stream())
                .toList();
    }

    private @Nullable List<String> recordedParents(YearMonth month, UsageKey key) {
        return parents.computeIfAbsent(month, this::parentsIn).get(new Terms.Account(key.cluster(), key.account()));
    }

    /** An amount is for no cluster, and its account may have had no jobs in that month. */
    private @Nullable List<String> latestParentsOf(BillLine line) {
        return books.months().headSet(line.forMonth().plusMonths(1)).stream()
                .sorted(Comparator.reverseOrder())
                .flatMap(month -> parents.computeIfAbsent(month, this::parentsIn).entrySet().stream())
                .filter(each -> each.getKey().name().equalsIgnoreCase(line.key().account()))
                .map(Map.Entry::getValue)
                .filter(above -> !above.isEmpty())
                .findFirst()
                .orElse(null);
    }

    private Map<Terms.Account, List<String>> parentsIn(YearMonth month) {
        Map<Terms.Account, List<String>> named = new HashMap<>();
        books.termsOf(month)
                .ifPresent(terms -> terms.parents()
                        .forEach((account, above) -> named.put(
                                new Terms.Account(terms.names().name(account.cluster()), account.name()), above)));
        return named;
    }
}
