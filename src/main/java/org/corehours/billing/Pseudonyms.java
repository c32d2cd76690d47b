package org.corehours.billing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.store.Forgotten;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/** Gives a closed bill the names that the store has today, so that a person who was forgotten since causes no correction. */
record Pseudonyms(UnaryOperator<NetId> nameOf, Set<String> accountsAsSponsors) {
    /** A line does not say whether its sponsor is a person or an account. The terms do. */
    static Pseudonyms of(Bill bill, Forgotten forgotten) {
        return new Pseudonyms(
                netid -> forgotten.onBill(netid, bill.month()),
                bill.closing().stream()
                        .flatMap(closing -> closing.terms().stream())
                        .flatMap(terms -> terms.people().values().stream())
                        .flatMap(own -> own.sponsor().stream())
                        .filter(Party::isAccount)
                        .map(Party::id)
                        .collect(Collectors.toSet()));
    }

    /** {@code inFunds} says whether a fund that is named after a person gets their pseudonym. That can change the statements' numbers. */
    Bill in(Bill bill, boolean inFunds) {
        return new Bill(
                bill.month(),
                bill.tariff(),
                bill.unfinished(),
                bill.lines().stream().map(line -> in(line, inFunds)).toList(),
                bill.closing().map(this::in));
    }

    private BillLine in(BillLine line, boolean inFunds) {
        UsageKey key = line.key();
        NetId user = nameOf.apply(key.netid());
        String sponsor = line.sponsor().equals(key.account()) && accountsAsSponsors.contains(key.account())
                ? line.sponsor()
                : nameOf.apply(NetId.of(line.sponsor())).toString();
        if (user.equals(key.netid()) && sponsor.equals(line.sponsor())) {
            return line;
        }
        Affiliation affiliation = sponsor.equals(line.sponsor())
                ? line.charge().affiliation()
                : new Affiliation(Optional.of(Party.person(NetId.of(sponsor))), "", List.of());
        boolean isOwnFund = inFunds
                && key.account().isEmpty()
                && line.fund()
                        .equals(StringUtils.defaultIfEmpty(
                                line.sponsor(), key.netid().toString()));
        return new BillLine(
                line.charge().of(new UsageKey(key.cluster(), key.partition(), user, key.account()), affiliation),
                sponsor,
                isOwnFund ? StringUtils.defaultIfEmpty(sponsor, user.toString()) : line.fund(),
                line.kind(),
                line.amount(),
                line.reason());
    }

    private Bill.Closing in(Bill.Closing closing) {
        return new Bill.Closing(
                closing.number(),
                closing.issued(),
                closing.terms().stream().map(this::in).toList(),
                closing.refunds());
    }

    private Terms in(Terms terms) {
        Map<Terms.Place, Affiliation> people = new HashMap<>();
        terms.people()
                .forEach((place, own) -> people.put(
                        new Terms.Place(place.half(), nameOf.apply(place.netid()), place.account()),
                        new Affiliation(
                                own.sponsor()
                                        .map(party -> party.asPerson()
                                                .map(nameOf)
                                                .map(Party::person)
                                                .orElse(party)),
                                own.department(),
                                own.ancestors())));
        return terms.with(people, terms.funds());
    }
}
