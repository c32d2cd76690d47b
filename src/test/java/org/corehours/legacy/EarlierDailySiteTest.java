package org.corehours.legacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.corehours.testing.Outcome;
import org.corehours.testing.Releases;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each release must carry on from a site on which an earlier one ran {@code daily}, refunded a job and erased a person. */
class EarlierDailySiteTest extends WithDailySite {
    private SlurmRun refunded;

    @BeforeEach
    void bobAndCydWorkInOctober() {
        refunded = slurm.add("bob", day("10-03")).cpus(200);
        slurm.add("cyd", day("10-04")).cpus(50);
        centre.site.set("daily.bill-on", 1).set("daily.sponsor-months", 1).set("daily.user-months", 0);
    }

    private Outcome daily(LocalDate today) {
        return centre.run(today, "daily", "--email");
    }

    @Test
    @EnabledIfSystemProperty(named = "corehours.release", matches = ".+")
    void writesTheCopyOfThisRelease() {
        centre.site.set("charges.adjustments", "adjustments.csv");
        files.write("adjustments.csv", "month,account,reason,job\n2024-10,chem,A node failed," + refunded.id() + "\n");
        daily(day("11-01")).ok();
        centre.run(day("11-02"), "forget", "cyd", "--yes").ok();

        Releases.pack(System.getProperty("corehours.release") + "-daily", centre.site);
    }

    @ParameterizedTest
    @ValueSource(strings = "2.0.0")
    void settlesALateRecordAtTheOldTermsAndKeepsTheRefundAndThePseudonym(String release) {
        Releases.unpack(release + "-daily", files);
        centre.site.set("charges.rates", "[{cpu-hour: 0.02}]");
        slurm.add("dan", day("10-20")).cpus(30);

        daily(day("11-03")).ok();
        assertThat(server.mail()).isEmpty();
        daily(day("12-01")).ok();

        assertThat(files.csv("archive/bills/2024-11/lines.csv"))
                .extracting(line -> line.get("netid") + " " + line.get("kind") + " " + line.get("amount"))
                .containsExactlyInAnyOrder("ada usage 60.00", "dan correction 3.00");
    }

    @ParameterizedTest
    @ValueSource(strings = "2.0.0")
    void keepsTheRunsThatSlurmHasPurgedSince(String release) {
        Releases.unpack(release + "-daily", files);
        slurm.purgeEndedBefore(day("11-01"));

        report("12-01", "--months", 2).ok();

        assertThat(files.csv("out/usage.csv"))
                .extracting(row -> row.get("netid") + " " + row.get("jobs") + " " + row.get("cpu-hours"))
                .containsExactly("ada 61 6100", "bob 1 2000", "forgotten-1 1 500");
    }
}
