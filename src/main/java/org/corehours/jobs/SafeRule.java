package org.corehours.jobs;

import static org.corehours.platform.Language.NUMBERS;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.slurm.Controller;
import org.corehours.slurm.Limit;

/**
 * The rule of {@code AccountingStorageEnforce=safe}. A job starts only if its whole time limit fits into each
 * GrpTRESMins limit, beside the use so far and the time that the running jobs have left. It must also fit into each GrpWall limit.
 *
 * <p>The sums use what the job asks for, so they are too low for a job that Slurm gives more.
 *
 * @param factor the factor by which Slurm multiplies the job's time limit
 */
record SafeRule(List<Limit> limits, Controller.Request request, double factor) {
    private static final long MINUTE = 60;
    private static final long HOUR = 3600;

    /** Returns the limits into which the job does not fit now. */
    List<Limit> tooSmall() {
        return counted()
                .filter(limit -> isOnWallTime(limit) || (limit.key().equals("GrpTRESMins") && limit.setAside() >= 0))
                .filter(limit -> needed(limit) > (double) free(limit))
                .toList();
    }

    /** Returns a time limit with which the job fits into every limit on minutes. From two hours on, it is whole hours. */
    OptionalLong fittingSeconds() {
        long seconds = MINUTE
                * counted()
                        .mapToLong(limit -> (long) ((double) free(limit) / eachMinute(limit)))
                        .min()
                        .orElse(0);
        long rounded = seconds < 2 * HOUR ? seconds : seconds / HOUR * HOUR;
        return rounded > 0 && rounded >= request.leastSeconds() ? OptionalLong.of(rounded) : OptionalLong.empty();
    }

    static String inWholeUnits(long seconds) {
        return seconds < 2 * HOUR
                ? seconds / MINUTE + (seconds == MINUTE ? " minute" : " minutes")
                : NUMBERS.grouped(seconds / HOUR) + " hours";
    }

    String inWords() {
        List<Limit> tooSmall = tooSmall();
        boolean othersAreInTheWay =
                tooSmall.stream().allMatch(limit -> needed(limit) <= (double) (limit.most() - limit.used()));
        return "Slurm starts a job only if its whole time limit fits (AccountingStorageEnforce=safe). "
                + tooSmall.stream().map(this::sums).collect(Collectors.joining(" "))
                + (othersAreInTheWay
                        ? " It can start as it is if the running jobs end early enough, because Slurm then frees what they did not use."
                        : " " + LimitReason.WHEN_RAISED);
    }

    private String sums(Limit limit) {
        double needed = needed(limit);
        return "For %s, %s are free. This job %s."
                .formatted(
                        limit.holder(),
                        isOnWallTime(limit)
                                ? LimitReason.amount(free(limit), limit)
                                : LimitReason.amount(limit.setAside(), limit) + " are set aside for running jobs, and "
                                        + NUMBERS.grouped(free(limit)),
                        Double.isInfinite(needed)
                                ? "has no time limit"
                                : "asks for " + NUMBERS.grouped(Math.round(needed)));
    }

    private Stream<Limit> counted() {
        return limits.stream()
                .filter(limit ->
                        List.of("GrpTRESMins", "GrpTRESRunMins", "GrpWall").contains(limit.key()))
                .filter(limit -> limit.used() >= 0 && eachMinute(limit) > 0);
    }

    private static long free(Limit limit) {
        return Math.max(0, limit.most() - limit.used() - Math.max(0, limit.setAside()));
    }

    private static boolean isOnWallTime(Limit limit) {
        return limit.key().equals("GrpWall");
    }

    private double eachMinute(Limit limit) {
        return isOnWallTime(limit) ? factor : factor * (double) request.amountOf(limit.tres());
    }

    private double needed(Limit limit) {
        return request.seconds() > 0
                ? eachMinute(limit) * (double) request.seconds() / MINUTE
                : Double.POSITIVE_INFINITY;
    }
}
