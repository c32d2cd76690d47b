package org.corehours.bills;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.billing.KnownNames;
import org.corehours.usage.NetId;

/** The funds that pay for each account in one month. */
public record Funds(Optional<Path> file, Map<String, List<BillLine.Share>> shares) {
    /** Shares each charge among its funds. {@code people} have the name of an account without a sponsor. */
    public List<BillLine> bill(List<Charge> charges, Set<NetId> people) {
        return charges.stream()
                .flatMap(charge ->
                        shareOut(
                                BillLine.usage(charge, charge.sponsorCell(people)),
                                charge.affiliation().ancestors())
                                .stream())
                .toList();
    }

    /** An account without a fund is billed under its own name. Hours without an account go under their sponsor or user. */
    List<BillLine> shareOut(BillLine line, List<String> ancestors) {
        String ownName = Stream.of(
                        line.key().account(), line.sponsor(), line.key().netid().toString())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElseThrow();
        return line.sharedOut(
                sharesOf(line.key().account(), ancestors).orElse(List.of(new BillLine.Share(ownName, BigDecimal.ONE))));
    }

    private Optional<List<BillLine.Share>> sharesOf(String account, List<String> ancestors) {
        return Stream.concat(Stream.of(account.toLowerCase(Locale.ROOT)), ancestors.stream())
                .flatMap(each -> Stream.ofNullable(shares.get(each)))
                .findFirst();
    }

    /** Names the accounts that have charges and no fund, if the site has a funds file. */
    public Optional<String> warningOn(List<Charge> charges) {
        SortedSet<String> accounts = charges.stream()
                .filter(charge -> sharesOf(
                                charge.key().account(), charge.affiliation().ancestors())
                        .isEmpty())
                .map(charge -> charge.key().account().isEmpty()
                        ? "jobs without an account"
                        : charge.key().account())
                .collect(Collectors.toCollection(TreeSet::new));
        return file.filter(any -> !accounts.isEmpty())
                .map(path -> path + " has no fund in " + charges.get(0).month()
                        + " for these accounts, so each is billed under its own name: " + String.join(", ", accounts));
    }

    /** If an account is misspelt in the file, its ancestor's fund would pay for it without a word. */
    public List<String> unknownAccounts(KnownNames known) {
        return shares.keySet().stream()
                .sorted()
                .flatMap(account -> known.unknownAccount(account).stream())
                .map(unknown -> file.orElseThrow() + " names " + unknown)
                .toList();
    }
}
