package org.corehours.usage;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Everyone's hours month by month: the period's from this run, and earlier ones from the history. */
public final class Trend {
    private static final int MOST_MONTHS = 12;

    /** How much of a month is on record. */
    public enum Coverage {
        NONE,
        PART,
        WHOLE
    }

    /** One recipient's month. */
    public record Month(Period days, Coverage coverage, Hours hours) {}

    private record Sums(Period days, Coverage coverage, Map<Sponsor, Hours> hours) {}

    private record Row(String cluster, String partition, String netid, Optional<Sponsor> sponsor) {}

    private final List<Sums> months = new ArrayList<>();

    /** @param history the rows of a half month before the period, if it is on record */
    public Trend(ReportType type, Tally tally, Roster roster, Function<Period, Optional<List<HistoryRow>>> history) {
        Period period = tally.rules().period();
        LocalDate lastStart = type.monthStart(period.last());
        for (int back = MOST_MONTHS - 1; back >= 0; back--) {
            Period month = Period.monthFrom(lastStart.minusMonths(back));
            List<HistoryRow> rows = new ArrayList<>();
            int known = 0;
            int whole = 0;
            for (Period half : month.halfMonths()) {
                Optional<List<HistoryRow>> found = period.overlaps(half)
                        ? Optional.of(tally.history(half, roster))
                        : Optional.of(half)
                                .filter(days -> days.last().isBefore(period.first()))
                                .flatMap(history);
                found.ifPresent(rows::addAll);
                known += found.isPresent() ? 1 : 0;
                whole += found.isPresent() && (period.contains(half) || !period.overlaps(half)) ? 1 : 0;
            }
            if (known > 0 || !months.isEmpty()) {
                months.add(new Sums(
                        month,
                        whole == 2 ? Coverage.WHOLE : known > 0 ? Coverage.PART : Coverage.NONE,
                        byRecipient(type, rows)));
            }
        }
    }

    /** Rounds as that month's own usage table does, so that a bar equals the total in its archive. */
    private static Map<Sponsor, Hours> byRecipient(ReportType type, List<HistoryRow> rows) {
        Map<Row, long[]> seconds = new HashMap<>();
        for (HistoryRow row : rows) {
            long[] sums = seconds.computeIfAbsent(
                    new Row(
                            row.key().cluster(),
                            row.key().partition(),
                            row.key().netid(),
                            row.sponsor()),
                    absent -> new long[2]);
            sums[0] += row.cpuSeconds();
            sums[1] += row.gpuSeconds();
        }
        Map<Sponsor, Hours> hours = new HashMap<>();
        seconds.forEach((row, sums) -> (type == ReportType.USERS
                        ? Optional.of(Sponsor.person(row.netid()))
                        : row.sponsor())
                .ifPresent(who -> hours.merge(
                        caseless(who), new Hours(Rounding.hours(sums[0]), Rounding.hours(sums[1])), Hours::plus)));
        return hours;
    }

    private static Sponsor caseless(Sponsor who) {
        return who.isAccount() ? who : Sponsor.person(who.id().toLowerCase(Locale.ROOT));
    }

    /** From the first month on record to the period's last. */
    public List<Month> ofGroup(Sponsor sponsor) {
        return months.stream()
                .map(month -> new Month(
                        month.days(), month.coverage(), month.hours().getOrDefault(caseless(sponsor), Hours.NONE)))
                .toList();
    }

    public List<Month> ofUser(String netid) {
        return ofGroup(Sponsor.person(netid));
    }
}
