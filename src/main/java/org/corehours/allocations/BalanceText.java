package org.corehours.allocations;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.HOURS;
import static org.corehours.platform.Language.NUMBERS;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.corehours.platform.Controls;
import org.corehours.platform.PlainText;
import org.corehours.platform.Wording;

/**
 * Writes balances for a terminal. The figures may be days old, so each date is compared with the present.
 *
 * @param live whether the figures have just come from Slurm
 */
public record BalanceText(Balances balances, Instant now, boolean live) {
    private static final int COLUMNS = 80;
    private static final int BAR_LENGTH = 20;
    private static final String INDENT = "  ";

    public String text() {
        return balances.allocations().stream()
                        .sorted(Comparator.comparing(Balance::name)
                                .thenComparing(balance -> balance.allocation().resourceName()))
                        .map(this::block)
                        .collect(Collectors.joining())
                + age();
    }

    private String block(Balance balance) {
        Allocation allocation = balance.allocation();
        String label = allocation.typedLabel().map(text -> " (" + text + ")").orElse("");
        long granted = allocation.grantedSeconds();
        if (balance.atLeast() && balance.usedSeconds() == 0) {
            return Controls.toQuestionMarks(balance.name() + label) + ": the use of its "
                    + Wording.quantity(HOURS.hundredthsBelow100(granted) + " " + allocation.unit())
                    + " is not known\n\n";
        }
        String share = granted == 0 ? "" : " (" + NUMBERS.share((double) balance.usedSeconds(), (double) granted) + ")";
        return Controls.toQuestionMarks(balance.name() + label + ": " + left(balance)) + "\n"
                + INDENT + bar(balance) + " "
                + Wording.quantity(
                        (balance.atLeast() ? "at least " : "") + HOURS.hundredthsBelow100(balance.usedSeconds())
                                + " of " + HOURS.hundredthsBelow100(granted) + " used" + share)
                + "\n"
                + remarks(balance) + "\n";
    }

    private static String left(Balance balance) {
        String hours = Wording.quantity(HOURS.hundredthsBelow100(Math.abs(balance.leftSeconds())) + " "
                + balance.allocation().unit());
        if (balance.leftSeconds() < 0) {
            return "overspent by " + (balance.atLeast() ? "at least " : "") + hours;
        }
        return (balance.atLeast() && balance.leftSeconds() > 0 ? "at most " : "") + hours + " left";
    }

    /** The bar is empty only if nothing is used, and full only if nothing is left. */
    private static String bar(Balance balance) {
        int filled = balance.leftSeconds() <= 0
                ? BAR_LENGTH
                : (int) Math.min(
                        BAR_LENGTH - 1,
                        Math.ceil((double) BAR_LENGTH
                                * balance.usedSeconds()
                                / balance.allocation().grantedSeconds()));
        return "[" + "#".repeat(filled) + ".".repeat(BAR_LENGTH - filled) + "]";
    }

    private String remarks(Balance balance) {
        LocalDate today = LocalDate.ofInstant(now, balances.zone());
        boolean over = balance.isOverOn(today);
        StringJoiner sentences = new StringJoiner(" ");
        if (!over) {
            forecast(balance, today).ifPresent(sentences::add);
        }
        balance.lastDay()
                .map(last -> balance.allocation().isFromFile()
                        ? (over ? "It ended on " : "Its last day is ") + DATES.day(last) + "."
                        : (over ? "This figure is from before Slurm reset the count on " : "Slurm resets the count on ")
                                + DATES.day(last.plusDays(1)) + ".")
                .ifPresent(sentences::add);
        if (balance.atLeast()) {
            sentences.add("Some days are not on record, so the real use may be higher.");
        }
        if (balance.decays()) {
            sentences.add("Slurm gradually forgets old use.");
        }
        if (!balance.enforced() && !balance.allocation().isFromFile()) {
            sentences.add("Slurm does not stop jobs at this limit.");
        }
        return sentences.length() == 0 ? "" : PlainText.fill(sentences.toString(), INDENT, false, COLUMNS);
    }

    private static Optional<String> forecast(Balance balance, LocalDate today) {
        if (balance.outlook() == Balance.Outlook.LASTS) {
            return Optional.of("At the recent pace, it will not run out"
                    + (balance.lastDay().isPresent() ? "." : " within two years."));
        }
        return balance.runsOut()
                .map(day -> (day.isBefore(today)
                                ? "It may be used up by now: it was on course to run out about "
                                : "At the recent pace, it runs out about ")
                        + DATES.day(day) + ".");
    }

    /** Gives the age of the oldest figure. */
    private String age() {
        if (live) {
            return "These are Slurm's own counters, which it updates every few minutes.\n";
        }
        Instant oldest = balances.allocations().stream()
                .map(Balance::asOf)
                .min(Comparator.naturalOrder())
                .orElse(balances.written());
        return "The figures are from " + DATES.time(oldest.atZone(balances.zone())) + ", "
                + NUMBERS.duration(Math.max(0, Duration.between(oldest, now).toSeconds())) + " ago.\n";
    }
}
