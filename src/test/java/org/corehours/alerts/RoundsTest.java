package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.LiveAllocation;
import org.corehours.usage.Measure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundsTest {
    private static final LocalDate DAY = LocalDate.of(2024, 11, 10);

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
        before.of(counter(900, decays, DAY, lastDay));
        LocalDate later = DAY.plusDays(daysLater);
        assertThat(new Rounds(before.all(), later).of(counter(hours, decays, later, lastDay)))
                .isEqualTo(round);
    }

    private static LiveAllocation counter(long hours, boolean decays, LocalDate day, LocalDate lastDay) {
        Allocation limit = new Allocation(
                List.of("phys"),
                Optional.of("alder"),
                Measure.CPU,
                1000 * 3600,
                "slurm",
                Optional.empty(),
                Optional.empty(),
                Set.of(),
                Optional.empty(),
                Optional.empty());
        AllocationUse use = new AllocationUse(
                limit,
                hours * 3600,
                day,
                Optional.empty(),
                Optional.ofNullable(lastDay),
                decays,
                Optional.empty(),
                true);
        return new LiveAllocation("id", use, Optional.empty(), Set.of("phys"), false);
    }
}
