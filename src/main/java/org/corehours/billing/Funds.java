package org.corehours.billing;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.usage.NetId;

/**
 * The funds that the funds file gives to each account in one month.
 * @param everNamed the funds that the file gives to each account in any month
 */
public record Funds(Optional<Path> file, Map<String, List<BillLine.Share>> shares, Map<String, Set<String>> everNamed) {
    /** Shares each charge among its funds. {@code people} have the name of an account without a sponsor. */
    List<BillLine> bill(List<Charge> charges, Set<NetId> people) {
        return charges.stream()
                .flatMap(charge ->
                        shareOut(
                                BillLine.usage(charge, charge.sponsorCell(people)),
                                charge.affiliation().ancestors())
                                .stream())
                .toList();
    }

    List<BillLine> shareOut(BillLine line, List<String> ancestors) {
        return line.sharedOut(
                payersOf(line.key().account(), ancestors, Terms.Payers.NONE).sharesOf(line));
    }

    /**
     * The funds of an account's own rows, or else of its nearest parent's. If the rows by which it {@code paid} have left the file,
     * it keeps those funds. Where those rows are not known, a parent's count only if they name the same funds.
     */
    Terms.Payers payersOf(String account, List<String> ancestors, Terms.Payers paid) {
        String own = account.toLowerCase(Locale.ROOT);
        String row = paid.row().equals(Terms.Payers.UNKNOWN_ROW) ? own : paid.row();
        if (!Collections.disjoint(everNamed.getOrDefault(row, Set.of()), paid.names())) {
            // Those rows are still in the file, so their dates decide.
            return payersOf(account, ancestors, Terms.Payers.NONE);
        }
        return Stream.concat(Stream.of(own), ancestors.stream())
                .filter(name -> shares.containsKey(name) || (!name.isEmpty() && name.equals(paid.row())))
                .findFirst()
                .flatMap(name -> Optional.ofNullable(shares.get(name)).map(found -> new Terms.Payers(name, found)))
                .filter(found -> found.row().equals(own)
                        || !paid.row().equals(Terms.Payers.UNKNOWN_ROW)
                        || found.hasFundsOf(paid))
                .orElse(paid);
    }

    /** The accounts of these charges that have no fund. There are none if the site has no funds file. */
    List<String> unfunded(List<Charge> charges) {
        return charges.stream()
                .filter(charge -> file.isPresent()
                        && payersOf(charge.key().account(), charge.affiliation().ancestors(), Terms.Payers.NONE)
                                .shares()
                                .isEmpty())
                .map(charge -> charge.key().account().isEmpty()
                        ? "jobs without an account"
                        : charge.key().account())
                .distinct()
                .sorted()
                .toList();
    }

    /** An amount may be for an account without jobs, of which {@link #warningOn} knows nothing. */
    Stream<String> warningsOnAmounts(List<BillLine> lines) {
        return lines.stream()
                .filter(line -> file.isPresent() && line.charge().item().equals(Adjustment.Amount.ITEM))
                .filter(line -> line.fund().equals(line.key().account())
                        && !shares.containsKey(line.fund().toLowerCase(Locale.ROOT)))
                .map(line -> file.orElseThrow() + " has no fund in " + line.forMonth() + " for " + line.fund()
                        + ", so its adjustment is billed under the account's own name");
    }

    Optional<String> warningOn(List<Charge> charges) {
        return Optional.of(unfunded(charges))
                .filter(names -> !names.isEmpty())
                .map(names -> file.orElseThrow() + " has no fund in "
                        + charges.get(0).month() + " for these accounts, so each is billed under its own name: "
                        + String.join(", ", names));
    }

    /** If an account is misspelt in the file, its ancestor's fund would pay for it without a word. */
    List<String> unknownAccounts(Function<String, Optional<String>> describeUnknown) {
        return shares.keySet().stream()
                .sorted()
                .flatMap(account -> describeUnknown.apply(account).stream())
                .map(unknown -> file.orElseThrow() + " names " + unknown)
                .toList();
    }
}
