package org.corehours.allocations;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.ledger.AccountUse;
import org.corehours.ledger.Accounts;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/**
 * The rows of the file that have the same account, resource, cluster and QOS. Each hour counts against only one of them: the row
 * whose days include the hour, that ends first, and that still has hours. If none has hours, the last of them is overspent.
 *
 * @param rows are in the order in which they take hours
 */
record Pool(List<Grant> rows) {
    private static final Comparator<Grant> ORDER = Comparator.comparing(
                    (Grant row) -> row.days().last())
            .thenComparing(row -> row.days().first())
            .thenComparing(row -> row.allocation().label().orElse(""));

    private static final int DAYS_TO_STOP = 3;

    private record Key(String account, Measure resource, Optional<String> cluster, Optional<String> qos) {}

    /**
     * The rows that have one last day, as one allocation.
     *
     * @param lacking the days that are not on record, and whose hours could have counted against it
     */
    record Share(Grant grant, long usedSeconds, Optional<Period> lacking) {
        long leftSeconds() {
            return grant.allocation().grantedSeconds() - usedSeconds;
        }
    }

    static List<Pool> of(List<Grant> grants) {
        return grants.stream()
                .collect(Collectors.groupingBy(
                        grant -> keyOf(grant.allocation()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(rows -> new Pool(rows.stream().sorted(ORDER).toList()))
                .toList();
    }

    private static Key keyOf(Allocation row) {
        return new Key(row.accounts().get(0), row.resource(), row.cluster(), row.qos());
    }

    /** What all the rows have in common is in any one of them. */
    Allocation sample() {
        return rows.get(0).allocation();
    }

    /** Whether a row has ended so lately that a daily script may not have reacted yet. */
    boolean hasJustEnded(LocalDate today) {
        return rows.stream()
                .map(row -> row.days().last())
                .anyMatch(last -> today.isAfter(last) && !today.isAfter(last.plusDays(DAYS_TO_STOP)));
    }

    String account() {
        return sample().accounts().get(0);
    }

    Accounts accounts() {
        return new Accounts(sample().accounts(), true, sample().cluster(), sample().qos());
    }

    /** The first day whose hours matter to the rows that run on these days. An older row matters if it took hours from them. */
    Optional<LocalDate> firstDayFor(Period days) {
        return rows.stream()
                .map(Grant::days)
                .filter(days::overlaps)
                .map(Period::first)
                .min(Comparator.naturalOrder())
                .map(first -> first.isBefore(days.first())
                        ? firstDayFor(new Period(first, days.last())).orElseThrow()
                        : first);
    }

    /**
     * Shares out the hours up to the end of {@code countedTo}. The result has the allocations that run on some of the days
     * {@code shown}, in the order in which they take hours.
     */
    List<Share> sharesOn(Period shown, LocalDate countedTo, Function<Period, AccountUse> use) {
        Optional<LocalDate> first = firstDayFor(shown);
        if (first.isEmpty()) {
            return List.of();
        }
        List<Grant> begun = rows.stream()
                .filter(row -> row.days().overlaps(new Period(first.get(), shown.last())))
                .toList();
        long[] used = new long[begun.size()];
        List<Gap> gaps = new ArrayList<>();
        for (Period stretch : stretchesOf(begun, countedTo)) {
            int[] open = IntStream.range(0, begun.size())
                    .filter(at -> begun.get(at).days().contains(stretch))
                    .toArray();
            if (open.length > 0) {
                AccountUse hours = use.apply(stretch);
                hours.lacking().ifPresent(days -> gaps.add(new Gap(stretch, days)));
                long rest = hours.seconds();
                for (int at : open) {
                    long room = Math.max(0, begun.get(at).allocation().grantedSeconds() - used[at]);
                    long taken = at == open[open.length - 1] ? rest : Math.min(rest, room);
                    used[at] += taken;
                    rest -= taken;
                }
            }
        }
        return IntStream.range(0, begun.size())
                .boxed()
                .collect(Collectors.groupingBy(at -> begun.get(at).days().last(), TreeMap::new, Collectors.toList()))
                .tailMap(shown.first(), true)
                .values()
                .stream()
                .map(same -> shareOf(
                        same.stream().map(begun::get).toList(),
                        same.stream().mapToLong(at -> used[at]).sum(),
                        gaps))
                .toList();
    }

    /** Some days that are not on record, and the stretch of which they are a part. */
    private record Gap(Period stretch, Period days) {}

    /** Cuts the days wherever a row begins or ends, so that the same rows take the hours of a whole stretch. */
    private static List<Period> stretchesOf(List<Grant> rows, LocalDate last) {
        List<LocalDate> cuts = Stream.concat(
                        rows.stream()
                                .flatMap(row ->
                                        Stream.of(row.days().first(), row.days().dayAfter())),
                        Stream.of(last.plusDays(1)))
                .filter(day -> !day.isAfter(last.plusDays(1)))
                .distinct()
                .sorted()
                .toList();
        return IntStream.range(1, cuts.size())
                .mapToObj(at -> new Period(cuts.get(at - 1), cuts.get(at).minusDays(1)))
                .toList();
    }

    private Share shareOf(List<Grant> same, long usedSeconds, List<Gap> gaps) {
        Period days = same.get(0).days();
        Period thatMatter = new Period(firstDayFor(days).orElseThrow(), days.last());
        List<LocalDate> lacking = gaps.stream()
                .filter(gap -> gap.stretch.overlaps(thatMatter))
                .flatMap(gap -> Stream.of(gap.days.first(), gap.days.last()))
                .toList();
        return new Share(
                new Grant(
                        same.stream()
                                .map(Grant::allocation)
                                .reduce(Allocation::plus)
                                .orElseThrow(),
                        days),
                usedSeconds,
                Period.spanning(lacking));
    }
}
