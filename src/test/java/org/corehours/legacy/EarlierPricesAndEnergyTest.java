package org.corehours.legacy;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.platform.Disk;
import org.corehours.testing.SlurmRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The charges and the energy that an earlier release stored with its hours. Prices and watts have risen since. */
class EarlierPricesAndEnergyTest extends WithEarlierHistory {
    private static final String OCTOBER = "archive/bills/2024-10/lines.csv";
    private static final String ENERGY = "archive/energy/2024-09-01_2024-09-14.csv";

    @BeforeEach
    void purgeUntilTheMiddleOfOctober() {
        slurm.purgeEndedBefore(day("10-15"));
        centre.site.set("energy.pue", 2).set("energy.grams-per-kwh", 50).set("energy.source", "Grid 50");
        centre.site.set("energy.watts", "[{cpu: 20, gpu: 300, gb: 0}]");
    }

    /** Release 1.1.0 stored only the tables of its periods. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsMonthsKeepTheirPricesInReports(boolean hasFileOfEachMonth) {
        if (!hasFileOfEachMonth) {
            Disk.delete(files.file("archive/charges"));
        }
        report("12-01", "--archive").ok();
        report("12-01", "--months", 3).ok();

        assertThat(rowsOf("ada", "out/charges.csv", "month", "amount"))
                .containsExactly("2024-09 30.00", "2024-10 31.00", "2024-11 60.00");
        assertThat(rowsOf("bob", "out/charges.csv", "month", "hours", "amount"))
                .as("the old rate, without the mended runaway")
                .contains("2024-10 1550 15.50");
    }

    private void refundAdasJobOf(String day) {
        long start = SlurmRun.midnight(day(day)) + 10 * 3600;
        String id = slurm.runs().stream()
                .filter(run -> run.user().equals("ada") && run.submit() == start)
                .findFirst()
                .orElseThrow()
                .id();
        centre.site.set("charges.adjustments", "adjustments.csv");
        files.write("adjustments.csv", "month,account,reason,job\n2024-10,chem,Node failure," + id + "\n");
    }

    @Test
    void aBillHasTodaysRatesForItsHoursAndForARefund() {
        centre.site.set("charges.rates", "[{cpu-hour: 0.02, gpu-hour: 5}]");
        refundAdasJobOf("10-20");
        close("11-02").ok();

        assertThat(rowsOf("ada", OCTOBER, "kind", "amount")).containsExactly("usage 62.00", "credit -2.00");
    }

    @Test
    void hoursWhoseQosItLacksKeepTheirStoredPriceOnTheBillAndInARefund() {
        refundAdasJobOf("10-20");
        close("11-02").ok();

        assertThat(rowsOf("ada", OCTOBER, "kind", "amount")).containsExactly("usage 31.00", "credit -1.00");
        assertThat(rowsOf("cyd", OCTOBER, "item", "amount")).containsExactly("cpu 3.10", "gpu 310.00");
    }

    @Test
    void lateGpuHoursThatItHasNoPriceForAreNotFree() {
        slurm.add("ada", day("10-21")).gpus(1);

        assertThat(close("11-02").expect(3).err()).contains("safeguard unpriced", "gpu in cpu on alder");
    }

    @Test
    void itsMonthsKeepTheirEstimateAndTheirSource() {
        report("12-01", "--archive").ok();

        assertThat(centresPage("--months", 3))
                .contains(
                        "Grid 100; Grid 50",
                        "(PUE) of 1 for cooling and power supply, and converted at 100 g of CO2e per kWh (Grid 100)",
                        "(PUE) of 2 for cooling and power supply, and converted at 50 g of CO2e per kWh (Grid 50)");
        assertThat(rowsOf("ada", "out/energy.csv", "month", "kwh", "kg-co2e"))
                .containsExactly("2024-09 30 3", "2024-10 82 4.8", "2024-11 120 6");
    }

    @Test
    void hoursThatItStoredWithoutEnergyAreNotKnown() {
        Disk.delete(files.file("archive/energy"));

        assertThat(centresPage("--months", 3)).contains("not on record", "the totals are lower bounds");
        assertThat(rowsOf("ada", "out/energy.csv", "month", "kwh"))
                .containsExactly("2024-09", "2024-10", "2024-11 120");
    }

    /** Without those 14 kWh, ada has 16 in September, 82 in October and 120 in November. */
    @ParameterizedTest
    @CsvSource({
        "5040000, 5040001, hours without their energy in 2024-09",
        "50400000000, 5.04E+10, 2024-09-01_2024-09-14.csv:2"
    })
    void energyThatIsDamagedOrForOtherHoursIsNotUsed(String written, String changed, String warning) {
        files.write(ENERGY, files.read(ENERGY).replace("," + written + ",", "," + changed + ","));

        assertThat(report("12-01", "--months", 3).ok().err()).contains(warning);
        assertThat(files.prose("grace")).contains("at least 210 kWh");
    }
}
