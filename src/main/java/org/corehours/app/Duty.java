package org.corehours.app;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.mail.Mailing;
import org.corehours.mail.Receipt;
import org.corehours.usage.MailingType;
import org.corehours.usage.Months;
import org.corehours.usage.Period;

/**
 * The latest period of one monthly mailing of {@code corehours daily}.
 *
 * @param dueOn the day from which it is to be mailed
 */
record Duty(MailingType type, Period period, LocalDate dueOn) {

    /** How far a duty has come. */
    enum Standing {
        /** It was due before {@code daily} began, and the site's mailings of this kind had not begun either. */
        LEFT_OUT,
        /** It ended before the site's first job. */
        BEFORE_ALL_JOBS,
        DUE,
        MAILED
    }

    /** The duties that the settings turn on, in the order in which they are done. */
    static List<Duty> on(LocalDate today, DailySettings daily, Months ofUsers) {
        return Stream.of(
                        report(MailingType.SPONSORS, Months.CALENDAR, daily.sponsorMonths(), today),
                        report(MailingType.USERS, ofUsers, daily.userMonths(), today),
                        daily.billOn().map(day -> bill(day, today)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Duty> report(MailingType type, Months kind, int months, LocalDate today) {
        return months == 0
                ? Optional.empty()
                : Optional.of(new Duty(type, kind.latest(months, today), kind.startOf(today)));
    }

    private static Duty bill(int day, LocalDate today) {
        LocalDate dueOn = today.withDayOfMonth(day).minusMonths(today.getDayOfMonth() < day ? 1 : 0);
        return new Duty(MailingType.BILL, Months.CALENDAR.latest(1, dueOn), dueOn);
    }

    /** A monthly mailing that ends on the same day does this duty, whatever its number of months. */
    Duty asBegunIn(List<Receipt> receipts) {
        return ownOf(receipts)
                .map(Receipt::mailing)
                .filter(mailing -> mailing.monthly() && mailing.period().last().equals(period.last()))
                .max(Comparator.comparing(Mailing::begunOn))
                .map(mailing -> new Duty(type, mailing.period(), dueOn))
                .orElse(this);
    }

    /** A report that was missed is out of date. A bill is owed however late it is, so each one since the {@link #beginning} comes first. */
    Stream<Duty> withThoseOwed(LocalDate since) {
        return type.mustArrive() && !period.first().isBefore(since)
                ? Stream.concat(
                        bill(dueOn.getDayOfMonth(), dueOn.minusMonths(1)).withThoseOwed(since), Stream.of(this))
                : Stream.of(this);
    }

    /**
     * If {@code daily} begins with this kind today, it owes the periods that are over on the returned day or later. For bills, that day
     * fixes the first month, whatever {@code daily.bill-on} becomes.
     */
    LocalDate beginning(LocalDate today, List<Receipt> receipts) {
        if (!type.mustArrive()) {
            return today;
        }
        return period.dayAfter().plusMonths(dueOn.equals(today) || hasBegunIn(receipts) ? 0 : 1);
    }

    private boolean hasBegunIn(List<Receipt> receipts) {
        return ownOf(receipts)
                .anyMatch(receipt -> !receipt.mailing().period().last().isAfter(period.last()));
    }

    /**
     * @param since this kind's {@link #beginning}
     * @param firstJob the first day on which a job is known to have run
     */
    Standing standing(List<Receipt> receipts, LocalDate since, LocalDate firstJob) {
        boolean hasBegun = hasBegunIn(receipts);
        // Closing a bill cannot be undone, so an older month is carried on only if that month itself was begun.
        boolean carriesOn = type.mustArrive()
                ? ownOf(receipts).anyMatch(receipt -> receipt.mailing().period().equals(period))
                : hasBegun;
        if (!carriesOn && period.dayAfter().isBefore(since)) {
            return Standing.LEFT_OUT;
        }
        if (!hasBegun && period.last().isBefore(firstJob)) {
            return Standing.BEFORE_ALL_JOBS;
        }
        return ownOf(receipts)
                .filter(receipt -> receipt.mailing().period().equals(period))
                .max(Comparator.comparingInt(receipt -> receipt.mailing().revision()))
                .filter(Receipt::isFinished)
                .map(finished -> Standing.MAILED)
                .orElse(Standing.DUE);
    }

    private Stream<Receipt> ownOf(List<Receipt> receipts) {
        return receipts.stream().filter(receipt -> receipt.mailing().type() == type);
    }

    /** The command that does it. {@code daily} adds its own options. */
    List<String> command() {
        return type.isScheduled()
                ? List.of("report", type.toString(), "--months=" + Math.round(period.months()))
                : List.of("bill", "--month=" + YearMonth.from(period.first()), "--close");
    }

    String describe(Standing standing) {
        String state = switch (standing) {
            case LEFT_OUT -> " is left out, because it was due before daily began.";
            case BEFORE_ALL_JOBS -> " is left out, because no job had run yet.";
            case DUE -> " is due.";
            case MAILED -> " has been mailed.";
        };
        return period.inDigits() + state;
    }
}
