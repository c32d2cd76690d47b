package org.corehours.ledger.ingest;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.records.store.RunStore;
import org.corehours.records.store.RunTimes;
import org.corehours.usage.Period;

/**
 * The store's damaged files that an import does not make good. A file is made good if its day has as many runs again. Until
 * then it stays as it is, so that a backup can be put in its place.
 */
final class Losses {

    private final RunStore store;
    private final ZoneId zone;
    private final List<LocalDate> files;

    Losses(RunStore store, ImportPlan plan, ToLongFunction<LocalDate> runsOn) {
        this.store = store;
        this.zone = plan.rules().zone();
        Predicate<LocalDate> isGivenUp = day -> plan.has(ImportPlan.Option.ACCEPTS_SHORTFALLS)
                && plan.guarded()
                        .touches(
                                RunTimes.startOf(day),
                                requireNonNull(store.versions().get(day)).until());
        this.files = store.lost().stream()
                .filter(day -> runsOn.applyAsLong(day)
                                < requireNonNull(store.versions().get(day)).runs()
                        && !isGivenUp.test(day))
                .toList();
    }

    /** The days that must be listed to get the runs of the store's damaged files again. */
    static Stream<LocalDate> daysToList(RunStore store, ZoneId zone) {
        return store.lost().stream()
                .flatMap(day -> between(RunTimes.startOf(day), RunTimes.startOf(day.plusDays(1)), zone)
                        .days());
    }

    private static Period between(long from, long to, ZoneId zone) {
        return new Period(
                LocalDate.ofInstant(Instant.ofEpochSecond(from), zone),
                LocalDate.ofInstant(Instant.ofEpochSecond(Math.max(from, to - 1)), zone));
    }

    boolean has(LocalDate file) {
        return files.contains(file);
    }

    Set<LocalDate> days() {
        return files.stream().flatMap(file -> daysOf(file).days()).collect(Collectors.toSet());
    }

    private Period daysOf(LocalDate file) {
        return between(
                RunTimes.startOf(file),
                requireNonNull(store.versions().get(file)).until(),
                zone);
    }

    List<String> warnings() {
        return store.lost().stream()
                .map(file -> store.describeLoss(file)
                        + (has(file)
                                ? ", and the input lacks some of its runs, so the days "
                                        + daysOf(file).inDigits() + " count as missing."
                                        + " Restore the file, or give those runs up with: corehours report sponsors --archive "
                                        + daysOf(file).inWholeHalfMonths().asOptions() + " --force history"
                                : ", so its runs are taken from the input"))
                .toList();
    }
}
