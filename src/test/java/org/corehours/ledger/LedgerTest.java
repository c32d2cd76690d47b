package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.Grant;
import org.corehours.allocations.Pools;
import org.corehours.reports.monthly.Audience;
import org.corehours.usage.Measure;
import org.corehours.usage.Months;
import org.corehours.usage.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each day of runs is 4 CPU-hours. */
class LedgerTest {
    private static final Accounts DEPARTMENT = new Accounts(List.of("DEPT"), true, Optional.empty(), Optional.empty());

    private static List<String> trend(Ledger ledger) {
        return new Trend(ledger, Months.CALENDAR, Audience.SPONSORS)
                .of(Books.GRACE).stream()
                        .map(month -> month.coverage() + " " + month.hours().cpu()
                                + (month.comparable() ? " comparable" : ""))
                        .toList();
    }

    private static AllocationUse allocation(Ledger ledger, String days, long hours) {
        Allocation granted = new Allocation(
                List.of("dept"),
                Optional.empty(),
                Measure.CPU,
                hours * 3600,
                Allocation.FROM_FILE,
                Optional.empty(),
                Set.of(),
                Set.of(),
                Optional.empty(),
                Optional.empty());
        return Pools.useOf(new Grant(granted, Books.days(days)), ledger);
    }

    @Test
    void theStoreHasTheDaysThatTheInputLacks() {
        Ledger ledger =
                new Books().archive("10-01..10-31", "alder 10-01..10-31").read("10-01..11-30", "alder 10-08..11-30");

        assertThat(trend(ledger)).containsExactly("WHOLE 124", "WHOLE 120 comparable");
        assertThat(ledger.days().newGaps()).isEmpty();
    }

    @Test
    void theTrendAndTheAllocationAgreeAboutALeftOutCluster() {
        Ledger ledger = new Books()
                .archive("10-01..10-31", "alder 10-01..10-31")
                .read("11-01..11-30", "alder 11-01..11-30; birch 11-01..11-30");

        assertThat(trend(ledger)).containsExactly("PART 124", "WHOLE 240");
        AllocationUse use = allocation(ledger, "10-01..12-31", 400);
        assertThat(use.lacking()).contains(Books.days("10-01..10-31"));
        assertThat(use.runsOut()).isEmpty();
    }

    @Test
    void theTrendAndTheAllocationAgreeAboutANewCluster() {
        Ledger ledger = new Books()
                .archive("10-01..10-31", "alder 10-01..10-31")
                .read("11-01..11-30", "alder 11-01..11-30; birch 11-11..11-30", "gap");

        assertThat(trend(ledger)).containsExactly("WHOLE 124", "WHOLE 200 comparable");
        AllocationUse use = allocation(ledger, "10-01..12-31", 424);
        assertThat(use.usedSeconds()).isEqualTo(324 * 3600);
        assertThat(use.lacking()).isEmpty();
        assertThat(use.runsOut()).contains(LocalDate.of(2024, 12, 15));
    }

    @Test
    void aSumTakesTheDaysBeforeThePeriodFromTheHistory() {
        Ledger ledger =
                new Books().archive("10-01..10-31", "alder 10-01..10-31").read("10-10..11-30", "alder 10-10..11-30");

        assertThat(ledger.use(DEPARTMENT, Books.days("10-05..11-02"), Measure.CPU))
                .isEqualTo(new AccountUse(29 * 4 * 3600, Optional.empty(), OptionalLong.of(29 * 4 * 3600)));
    }

    @Test
    void aSumCountsOnlyItsOwnClusterAndAccounts() {
        Ledger ledger = new Books().read("11-01..11-30", "alder 11-01..11-30; birch 11-01..11-30");
        Period november = ledger.period();

        assertThat(Stream.of(
                                DEPARTMENT,
                                new Accounts(List.of("dept", "lab"), true, Optional.of("birch"), Optional.empty()),
                                new Accounts(List.of("dept"), false, Optional.empty(), Optional.empty()))
                        .map(accounts ->
                                ledger.use(accounts, november, Measure.CPU).seconds() / 3600))
                .containsExactly(240L, 120L, 0L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            alder 11-01..11-10; alder 11-14..11-30 |
            alder 11-01..11-10; alder 11-15..11-30 | 11-11..11-14
            alder 11-04..11-30                     | 11-01..11-03
            alder 11-01..11-30; birch 11-01..11-07 | 11-08..11-30
            alder 11-01..11-30; birch 11-01        |
            """)
    void aGapIsLongerThanTheLimitOrAtAnEndOfTheInput(String runs, String gap) {
        assertThat(new Books().read("11-01..11-30", runs).days().newGaps())
                .extracting(Gap::days)
                .isEqualTo(gap == null ? List.of() : List.of(Books.days(gap)));
    }
}
