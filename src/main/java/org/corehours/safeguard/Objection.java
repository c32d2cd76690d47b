package org.corehours.safeguard;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.ledger.Fall;
import org.corehours.ledger.Gap;
import org.corehours.ledger.UsageRecord;
import org.corehours.mail.Mailing;
import org.corehours.report.data.Recipient;
import org.corehours.report.data.ReportData;
import org.corehours.settings.SafeguardSettings;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/** Why one safeguard refuses. */
public record Objection(Safeguard safeguard, String reason) {

    /** Returns the objections to the dates of a monthly mailing. They are checked before sacct is called. */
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
                        && mailing.revision() == 1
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

    public static List<Objection> toFigures(ReportData data, SafeguardSettings limits) {
        List<Objection> objections = new ArrayList<>();
        int rows = data.table().rows().size();
        if (rows < limits.minRows()) {
            objections.add(new Objection(
                    Safeguard.FEW_ROWS,
                    "the usage table has " + rows + " rows, and safeguards.min-rows is " + limits.minRows()));
        }

        if (data.audience().isAboutGroups()) {
            unsponsored(data, limits).ifPresent(reason -> objections.add(new Objection(Safeguard.UNSPONSORED, reason)));
        }
        return objections;
    }

    /** Returns the objections to an input that has much less than the store. */
    public static List<Objection> toFalls(List<Fall> falls) {
        return falls.stream().map(Objection::fall).toList();
    }

    /** Returns the objections to a period whose days seem to lack runs. */
    public static List<Objection> toDays(UsageRecord record, List<String> idleClusters, SafeguardSettings limits) {
        List<Objection> objections = new ArrayList<>();
        if (limits.maxGapDays() > 0) {
            record.newGaps().forEach(gap -> objections.add(gap(gap, record.activeClusters(), limits)));
        }
        idleClusters.forEach(cluster ->
                objections.add(new Objection(Safeguard.GAP, cluster + " is in accounting.clusters and has no run")));
        return objections;
    }

    private static Objection gap(Gap gap, List<String> clusters, SafeguardSettings limits) {
        return new Objection(
                Safeguard.GAP,
                gap.cluster()
                                .map(cluster -> cluster + ", which is busy on other days,")
                                .orElse("the whole input (" + String.join(", ", clusters) + ")")
                        + " has no run from " + gap.days().inDigits() + " ("
                        + gap.days().length() + " days, and safeguards.max-gap-days is " + limits.maxGapDays()
                        + "), or only long ones from other days, so its hours may be missing");
    }

    private static Objection fall(Fall fall) {
        return new Objection(
                Safeguard.HISTORY,
                "the stored runs of " + fall.cluster() + " from " + fall.days().inDigits() + " have "
                        + fall.fromSeconds() + " " + fall.measure().column() + ", and the input has only "
                        + fall.toSeconds()
                        + " of those; no purge explains that, so the input may lack jobs, or have its times in another zone");
    }

    private static Optional<String> unsponsored(ReportData data, SafeguardSettings limits) {
        int people = data.table().netids().size();
        // If no recipient is a person, everyone counts as unsponsored. Otherwise a mailing to nobody would mark the
        // period as mailed.
        int without = data.recipients().stream().allMatch(Recipient::isAccount)
                ? people
                : data.adminFacts().unsponsored().size();
        return (double) without / people > limits.maxUnsponsored()
                ? Optional.of(without + " of " + people + " people have no sponsor, and safeguards.max-unsponsored is "
                        + limits.maxUnsponsored())
                : Optional.empty();
    }
}
