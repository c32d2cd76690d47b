package org.corehours.billing;

import java.time.YearMonth;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.corehours.ledger.HalfMonth;
import org.corehours.people.Directory;
import org.corehours.usage.Affiliation;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Period;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageByKind;

/** Tries the site's rates on the jobs that {@code check} has read, and on the names of the last year. */
public record RateCheck(Tariff tariff, Directory directory, Collection<HalfMonth> lastYear) {
    public List<String> adviceOn(UsageAccumulator usage, UsageByKind kinds) {
        Period days = usage.rules().period();
        KnownNames known = new KnownNames(lastYear, directory.accountsInSlurm());
        Set<String> advice = new LinkedHashSet<>();
        for (Period half : days.halfMonths()) {
            YearMonth month = YearMonth.from(half.first());
            List<Tariff.Use> uses = usage.in(half).stream()
                    .map(read -> withAncestors(read.asRow()))
                    .flatMap(row -> kinds.divide(half, row).entrySet().stream())
                    .map(part -> new Tariff.Use(part.getValue(), part.getKey()))
                    .toList();
            uses.forEach(known::add);
            uses.forEach(use -> tariff.lackingFact(month, use).ifPresent(advice::add));
            advice.addAll(Tariff.unpriced(tariff.charge(month, uses)));
        }
        advice.addAll(new RateReview(tariff, known).all());
        return List.copyOf(advice);
    }

    private HistoryRow withAncestors(HistoryRow row) {
        return row.with(new Affiliation(
                Optional.empty(),
                "",
                directory.ancestorsOf(row.key().cluster(), row.key().account())));
    }
}
