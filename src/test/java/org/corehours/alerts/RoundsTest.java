package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.LiveAllocation;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundsTest {
    private static final LocalDate DAY = LocalDate.of(2024, 11, 10);
    private static final List<Double> LEVELS = List.of(0.8, 1.0);

    /** The round after a counter of 900 hours has become {@code hours}. */
    @ParameterizedTest
    @CsvSource({
        "false, 1, 899, , 0",
        "false, 1, 300, , 1",
        "true, 1, 450, , 0",
        "true, 40, 10, , 0",
        "true, 1, 10, , 1",
        "false, 25, 950, 2024-11-30, 1",
        "true, 20, 500, 2024-11-30, 0"
    })
    void aResetBeginsARoundAndDecayDoesNot(boolean decays, int daysLater, long hours, LocalDate lastDay, int round) {
        Rounds before = new Rounds(new TreeMap<>(), DAY);
        before.of(counter(900, decays, DAY, lastDay), LEVELS);
        LocalDate later = DAY.plusDays(daysLater);
        assertThat(new Rounds(before.all(), later)
                        .of(counter(hours, decays, later, lastDay), LEVELS)
                        .number())
                .isEqualTo(round);
    }

    /** The hours of each day, of 1,000 from the file. A question mark stands for missing days. */
    @ParameterizedTest
    @CsvSource({
        "1200 990, 0, ",
        "1200 850, 1, 0.8",
        "1200 500, 1, ",
        "1200 850 500, 2, ",
        "1000 970 940, 1, 0.8",
        "1200 500? 500? 1200, 0, ",
        "1200? 500?, 1, "
    })
    void aLevelIsArmedAgainWhenTheUseHasClearlyFallenBelowIt(String days, int number, Double spent) {
        NavigableMap<String, WatchRecord.Round> stored = new TreeMap<>();
        for (String hours : days.split(" ")) {
            Rounds rounds = new Rounds(stored, DAY);
            Optional<Period> lacking = hours.endsWith("?") ? Optional.of(new Period(DAY, DAY)) : Optional.empty();
            rounds.of(
                    live(Allocation.FROM_FILE, Long.parseLong(hours.replace("?", "")), lacking, false, DAY, null),
                    LEVELS);
            stored = rounds.all();
        }
        assertThat(stored.get("id"))
                .extracting(WatchRecord.Round::number, WatchRecord.Round::spentLevel)
                .containsExactly(number, spent);
    }

    @ParameterizedTest
    @CsvSource({"whole missing whole", "missing whole"})
    void missingDaysThatComeBackAreNoTopUp(String days) {
        Rounds rounds = new Rounds(new TreeMap<>(), DAY);
        AllocationUse.Others others = new AllocationUse.Others(50 * 3600, 0, 0, true, true);
        for (String day : days.split(" ")) {
            Optional<Period> lacking = day.equals("missing") ? Optional.of(new Period(DAY, DAY)) : Optional.empty();
            rounds = new Rounds(rounds.all(), DAY);
            assertThat(rounds.of(live(Allocation.FROM_FILE, 1000, lacking, false, DAY, null, others), LEVELS)
                            .number())
                    .isZero();
        }
    }

    @Test
    void eachRowThatBringsNewHoursBeginsARound() {
        Rounds rounds = new Rounds(new TreeMap<>(), DAY);
        List<Integer> numbers = new ArrayList<>();
        for (boolean otherHasHours : List.of(true, false, true, false)) {
            rounds = new Rounds(rounds.all(), DAY);
            AllocationUse.Others others = new AllocationUse.Others(50 * 3600, 0, 0, otherHasHours, otherHasHours);
            numbers.add(rounds.of(live(Allocation.FROM_FILE, 1000, Optional.empty(), false, DAY, null, others), LEVELS)
                    .number());
        }

        assertThat(numbers).containsExactly(0, 0, 1, 1);
    }

    /** That release stored the 600 hours of one row, where there are now 1,000 of two. */
    @ParameterizedTest
    @CsvSource({"1100, 0", "700, 1"})
    void onlyAFalseAlertOfTheLastReleaseIsArmedAgain(long hours, int number) {
        var stored = new TreeMap<>(
                Map.of("id", new WatchRecord.Round(0, 600 * 3600, hours * 3600, DAY, null, null, null, null)));

        assertThat(new Rounds(stored, DAY)
                        .of(live(Allocation.FROM_FILE, hours, Optional.empty(), false, DAY, null), LEVELS)
                        .number())
                .isEqualTo(number);
    }

    private static LiveAllocation counter(long hours, boolean decays, LocalDate day, LocalDate lastDay) {
        return live("slurm", hours, Optional.empty(), decays, day, lastDay);
    }

    private static LiveAllocation live(
            String source, long hours, Optional<Period> lacking, boolean decays, LocalDate day, LocalDate lastDay) {
        return live(source, hours, lacking, decays, day, lastDay, AllocationUse.Others.NONE);
    }

    private static LiveAllocation live(
            String source,
            long hours,
            Optional<Period> lacking,
            boolean decays,
            LocalDate day,
            LocalDate lastDay,
            AllocationUse.Others others) {
        Allocation limit = new Allocation(
                List.of("phys"),
                Optional.of("alder"),
                Measure.CPU,
                1000 * 3600,
                source,
                Optional.empty(),
                Set.of(),
                Set.of(),
                Optional.empty(),
                Optional.empty());
        AllocationUse use = new AllocationUse(
                limit,
                hours * 3600,
                day,
                1,
                lacking,
                true,
                Optional.ofNullable(lastDay),
                decays,
                Optional.empty(),
                true,
                others);
        return new LiveAllocation(List.of("id"), use, Optional.empty(), Set.of("phys"), false);
    }
}
