package org.corehours.app.demo;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * One call of sbatch, which submits a job or an array.
 *
 * @param submit the time, in seconds since 1970
 * @param seed decides how the tasks run
 */
record Batch(Habit habit, long submit, int tasks, long seed) {
    /** How busy the centre is in each month from January on, as a multiple of a quiet month. */
    private static final double[] SEASONS = {1.1, 1.2, 1.25, 1.3, 1.25, 1.15, 1.1, 1.05, 1.15, 1.2, 1.2, 1.05};

    private static final double MONTHLY_GROWTH = 0.004;

    /** Each habit has its own random numbers, so a change to one habit leaves the others' submissions as they are. */
    static List<Batch> allOf(Habit habit, YearMonth today, ZoneId zone, long seed) {
        Habit.Pace pace = habit.pace();
        Random random = new Random(seed + (habit.netid() + habit.name() + pace.first()).hashCode());
        List<Batch> batches = new ArrayList<>();
        for (YearMonth month = pace.first(); !month.isAfter(pace.last()); month = month.plusMonths(1)) {
            double growth = 1 - MONTHLY_GROWTH * month.until(today, ChronoUnit.MONTHS);
            double mood = 0.75 + 0.5 * random.nextDouble();
            long count = Math.round(pace.batches() * SEASONS[month.getMonthValue() - 1] * growth * mood);
            for (int batch = 0; batch < count; batch++) {
                int day = (int) ((batch + random.nextDouble()) * month.lengthOfMonth() / count);
                int tasks = pace.tasks() == 1 ? 1 : (int) Math.round(pace.tasks() * (0.6 + 0.8 * random.nextDouble()));
                batches.add(new Batch(habit, duringWork(month.atDay(day + 1), zone, random), tasks, random.nextLong()));
            }
        }
        return batches;
    }

    private static long duringWork(LocalDate day, ZoneId zone, Random random) {
        return day.atTime(8, 0).atZone(zone).toEpochSecond() + random.nextInt(12 * 3600);
    }
}
