package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.corehours.testing.ChangingSite;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.corehours.usage.Period;
import org.junit.jupiter.api.Test;

/** What sacct is asked in a month of the cron lines and a monthly bill. */
class MonthOfCronTest extends WithDailySite {

    @Test
    void eachEndedJobsStepsAreAskedForOnceAndWatchListsLittle() {
        centre.site.set("alerts.findings", true);
        day("10-02")
                .datesUntil(day("12-01"))
                .forEach(day ->
                        slurm.add("bob", day).hours(day.getDayOfMonth() * 2L).busy(0.9, 0.8));
        SlurmRun runaway = slurm.add("bob", day("10-10")).neverEnding();
        centre.allocations("chem,cpu-hours,900000,2024-10-01,2025-09-30");
        List<String> lookedUp = new ArrayList<>();

        for (LocalDate today : day("11-01").datesUntil(day("12-02")).toList()) {
            if (today.getDayOfMonth() == 1) {
                // The site has no jobs before October, so its first periods have a gap.
                centre.run(today, cronLine("report sponsors --months 3"), "--force", "gap")
                        .ok();
                centre.run(today, "bill", "--close", "--force", "runaway").ok();
            } else if (today.getDayOfMonth() == 15) {
                centre.run(today, cronLine("report users")).ok();
            } else if (today.equals(day("11-20"))) {
                runaway.mend();
            } else if (today.equals(day("11-27"))) {
                centre.allocations("chem,cpu-hours,900000,2024-09-20,2025-09-19");
            }
            lookedUp.addAll(slurm.stepsLookedUp());
            slurm.forgetCalls();

            centre.run(today, cronLine("watch")).ok();
            List<String> missing = today.isBefore(day("11-27")) ? List.of() : List.of("2024-09-20 to 2024-09-30");
            assertThat(slurm.daysListed())
                    .containsExactlyElementsOf(Stream.concat(
                                    missing.stream(), Stream.of(new Period(today.minusDays(7), today).inDigits()))
                            .toList());
            assertThat(slurm.calls().stream()
                            .filter(call -> !call.asksForSteps())
                            .flatMap(call -> call.ids().stream()))
                    .as("the open runs that are asked for on %s", today)
                    .isEqualTo(today.equals(day("11-20")) ? List.of(runaway.id()) : List.of());
        }
        lookedUp.addAll(slurm.stepsLookedUp());

        long endOfFirstPeriod = SlurmRun.midnight(day("11-01"));
        long lastCommand = ChangingSite.morning(day("12-01")).getEpochSecond();
        assertThat(slurm.runs())
                .filteredOn(run -> run.end() < lastCommand && run != runaway)
                .allSatisfy(run -> {
                    boolean crossesEdge = run.submit() < endOfFirstPeriod && run.end() >= endOfFirstPeriod;
                    assertThat(Collections.frequency(lookedUp, run.id()))
                            .as("job %s", run.id())
                            .isEqualTo(crossesEdge ? 2 : 1);
                });
    }

    private static List<String> cronLine(String command) {
        return List.of((command + " --email --quiet").split(" "));
    }
}
