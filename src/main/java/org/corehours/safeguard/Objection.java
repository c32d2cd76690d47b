package org.corehours.safeguard;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.mail.Mailing;
import org.corehours.report.Figures;
import org.corehours.report.Recipient;
import org.corehours.settings.SafeguardSettings;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** Why one safeguard refuses. */
public record Objection(Safeguard safeguard, String reason) {

    /** Of a monthly period, before sacct is called. */
    public static List<Objection> toDates(
            ReportType type, Period period, LocalDate today, List<Mailing> earlier, SafeguardSettings limits) {
        List<Objection> objections = new ArrayList<>();
        long late = ChronoUnit.DAYS.between(period.dayAfter(), today);
        if (late > limits.maxDaysLate()) {
            objections.add(new Objection(
                    Safeguard.TOO_LATE,
                    "this mailing was due on " + period.dayAfter() + ", " + late
                            + " days ago, and safeguards.max-days-late is " + limits.maxDaysLate()));
        }
        earlier.stream()
                .filter(mailing -> mailing.type() == type
                        && mailing.monthly()
                        && !mailing.period().equals(period))
                .filter(mailing ->
                        Math.abs(ChronoUnit.DAYS.between(mailing.begunOn(), today)) < limits.minDaysBetween())
                .findFirst()
                .ifPresent(mailing -> objections.add(new Objection(
                        Safeguard.TOO_SOON,
                        mailing + " went out on " + mailing.begunOn() + ", and safeguards.min-days-between is "
                                + limits.minDaysBetween())));
        return objections;
    }

    public static List<Objection> toFigures(Figures figures) {
        SafeguardSettings limits = figures.settings().safeguards();
        List<Objection> objections = new ArrayList<>();
        figures.directory()
                .canaryProblem()
                .ifPresent(problem -> objections.add(new Objection(Safeguard.CANARY, problem)));
        int rows = figures.table().rows().size();
        if (rows < limits.minRows()) {
            objections.add(new Objection(
                    Safeguard.FEW_ROWS,
                    "the usage table has " + rows + " rows, and safeguards.min-rows is " + limits.minRows()));
        }
        int days = limits.maxGapDays();
        if (days > 0 && !figures.tally().hasRunInFirstDays(days)) {
            objections.add(gap("first", days));
        }
        if (days > 0 && !figures.tally().hasRunInLastDays(days)) {
            objections.add(gap("last", days));
        }
        figures.idleClusters()
                .forEach(cluster -> objections.add(
                        new Objection(Safeguard.GAP, cluster + " is in accounting.clusters and has no run")));
        if (figures.type() == ReportType.SPONSORS) {
            unsponsored(figures, limits)
                    .ifPresent(reason -> objections.add(new Objection(Safeguard.UNSPONSORED, reason)));
        }
        return objections;
    }

    private static Objection gap(String end, int days) {
        return new Objection(
                Safeguard.GAP,
                "no run touches the " + end + " " + days
                        + " days of the period, so the export may be stale or cut short");
    }

    private static Optional<String> unsponsored(Figures figures, SafeguardSettings limits) {
        int people = figures.tally().netids().size();
        // A mailing to nobody would still count as the period's.
        int without = figures.recipients().stream().allMatch(Recipient::isAccount)
                ? people
                : figures.unsponsored().size();
        return (double) without / people > limits.maxUnsponsored()
                ? Optional.of(without + " of " + people + " people have no sponsor, and safeguards.max-unsponsored is "
                        + limits.maxUnsponsored())
                : Optional.empty();
    }
}
