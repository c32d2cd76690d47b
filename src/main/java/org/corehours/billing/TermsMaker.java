package org.corehours.billing;

import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.corehours.ledger.Member;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/** Gives a month its terms, and adds the people and accounts that they lack. */
record TermsMaker(Today today, Facts facts) {
    Terms first(YearMonth month, MonthUse use) {
        return completed(Terms.withoutPeople(month, use.bounds(), today.tariff(), today.names()), use.places());
    }

    /** A person whom the terms lack takes today's sponsor, and an account that they lack takes today's parents and funds. */
    Terms completed(Terms terms, Set<Terms.Place> places) {
        if (terms.people().keySet().containsAll(places)) {
            return terms;
        }
        Map<Terms.Account, List<String>> knownParents = terms.parents();
        Map<Terms.Place, Affiliation> people = new HashMap<>(terms.people());
        places.forEach(place -> people.computeIfAbsent(place, absent -> {
            Affiliation found = affiliationOf(terms.month(), place);
            return new Affiliation(found.sponsor(), "", knownParents.getOrDefault(place.account(), found.ancestors()));
        }));

        Map<YearMonth, Funds> inFile = new HashMap<>();
        Map<Terms.Account, Terms.Payers> funds = new HashMap<>(terms.funds());
        terms.with(people, funds)
                .parents()
                .forEach((account, parents) -> funds.computeIfAbsent(
                        account,
                        absent -> inFile.computeIfAbsent(terms.month(), today.funds())
                                .payersOf(account.name(), parents, Terms.Payers.NONE)));
        return terms.with(people, funds);
    }

    /** Today's rates, funds and names, and the recorded sponsors. The parent accounts and the bounds stay. */
    Terms corrected(Terms old, Set<Terms.Place> places) {
        Map<Terms.Place, Affiliation> people = new HashMap<>(old.people());
        people.replaceAll((place, then) ->
                then.isSponsored() && !facts.hasRecordedSponsor(halfOf(old.month(), place), place.keyIn(today.names()))
                        ? then
                        : new Affiliation(affiliationOf(old.month(), place).sponsor(), "", then.ancestors()));

        Funds inFile = today.funds().apply(old.month());
        Map<Terms.Account, List<String>> parents = old.parents();
        Map<Terms.Account, Terms.Payers> funds = new HashMap<>(old.funds());
        funds.replaceAll(
                (account, paid) -> inFile.payersOf(account.name(), parents.getOrDefault(account, List.of()), paid));
        return completed(
                new Terms(old.month(), old.bounds(), today.tariff(), today.names(), people, funds, old.runs()), places);
    }

    /** The sponsors and funds that the lines show, for a month that was closed without terms. */
    Terms shownBy(Billed billed, Tariff tariff, MonthUse use) {
        Map<Member, Optional<Party>> sponsors = new HashMap<>();
        billed.usage()
                .forEach(line ->
                        sponsors.put(Member.of(line.key()), line.charge().sponsor()));
        Map<Terms.Account, Terms.Payers> paid = billed.payers();

        Map<Terms.Place, Affiliation> people = new HashMap<>();
        Map<Terms.Account, Terms.Payers> funds = new HashMap<>();
        for (Terms.Place place : use.places()) {
            UsageKey key = place.keyIn(today.names());
            Affiliation found = affiliationOf(billed.month(), place);
            people.put(
                    place,
                    new Affiliation(sponsors.getOrDefault(Member.of(key), found.sponsor()), "", found.ancestors()));
            funds.put(
                    place.account(),
                    paid.getOrDefault(new Terms.Account(key.cluster(), key.account()), Terms.Payers.NONE));
        }
        return new Terms(billed.month(), use.bounds(), tariff, today.names(), people, funds, Map.of());
    }

    private Affiliation affiliationOf(YearMonth month, Terms.Place place) {
        return facts.affiliationOf(halfOf(month, place), place.keyIn(today.names()));
    }

    static Period halfOf(YearMonth month, Terms.Place place) {
        return Period.monthFrom(month.atDay(1)).halfMonths().get(place.half());
    }
}
