package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.legacy.EarlierArchive;
import org.corehours.platform.Disk;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a bill does for the closed months before it. October costs ada 31.00, and November 30.00. */
class LaterBillsTest extends WithBillingSite {
    private final List<Job> jobs = MailingSite.daily("ada", "alder", "10-01", "12-31").stream()
            .map(job -> job.with("Account", "chem").cpus(10).hours(10))
            .toList();

    @BeforeEach
    void runJobs() {
        site.set("charges.rates", "[{cpu-hour: 0.01}]").jobs(jobs);
        drafts.parents.put("chem", List.of("science", "root"));
    }

    private static Job job900(String day, int cpus) {
        return job("ada", "chem", day, 10).cpus(cpus).with("JobID", 900);
    }

    private String billed() {
        return BillLine.total(drafts.closed.books().lines().toList(), Currency.getInstance("USD"))
                .toString();
    }

    @Test
    void aLateRecordIsBilledOnce() {
        drafts.close("10");
        site.jobs(jobs, List.of(job900("10-30", 200)));
        drafts.close("11");
        assertThat(billed()).isEqualTo("81.00");
        drafts.close("12");
        assertThat(lines("kind")).containsExactly("usage");
    }

    @Test
    void aLateRecordCanBeRefunded() {
        drafts.close("10");
        site.jobs(jobs, List.of(job900("10-30", 200)));
        adjustments("2024-11,,A node failed,,900,");
        drafts.close("11");
        assertThat(billed()).isEqualTo("61.00");
    }

    @Test
    void aLateRecordWithoutAPricePostponesOnlyItsMonth() {
        site.set("charges.rates", "[{partition: cpu, cpu-hour: 0.01}]");
        drafts.close("10");
        site.set("charges.rates", "[{cpu-hour: 0.01}]")
                .jobs(jobs, List.of(job900("10-30", 200).with("Partition", "new")));
        assertThat(drafts.close("11").warnings())
                .singleElement()
                .asString()
                .contains("does not settle 2024-10", "cpu in new on alder");
        drafts.close("12", "10");
        assertThat(billed()).isEqualTo("112.00");
    }

    @Test
    void aRefundOutlastsItsRowAndDoesNotReachALaterJobWithItsId() {
        site.jobs(jobs, List.of(job900("10-03", 200), job900("11-02", 10)));
        adjustments("2024-10,,A node failed,,900,");
        drafts.close("10");
        adjustments();
        drafts.close("11");
        assertThat(lines("kind", "amount")).containsExactly("usage 31.00");
    }

    @Test
    void anIdThatOnePersonHadTwiceIsNotGuessed() {
        site.jobs(jobs, List.of(job900("10-03", 200), job900("10-20", 10)));
        adjustments("2024-10,,A node failed,,900,");
        assertThat(drafts.errorIn("10")).contains("several jobs with the id");
    }

    @ParameterizedTest
    @CsvSource({"'', guests, S", "'chem,C', science, C"})
    void aCorrectedChargeStaysWithItsFund(String rowThatGoes, String parentToday, String fund) {
        funds("account,fund\nscience,S\nguests,G\n" + rowThatGoes);
        drafts.close("10");
        drafts.parents.put("chem", List.of(parentToday, "root"));
        funds("account,fund\nscience,S\nguests,G\n");
        site.set("charges.rates", "[{cpu-hour: 0.02}]");
        drafts.close("11", "10");
        assertThat(lines("for-month", "fund", "amount"))
                .filteredOn(line -> line.startsWith("2024-10"))
                .containsExactly("2024-10 " + fund + " -31.00", "2024-10 " + fund + " 62.00");
    }

    @Test
    void aCorrectionFollowsTheDatesOfARowThatIsStillThere() {
        funds("account,fund\nscience,S\nchem,C\n");
        drafts.close("10");
        funds("account,fund,until\nscience,S,\nchem,C,2024-09\n");
        drafts.close("11", "10");
        assertThat(lines("for-month", "fund", "amount")).contains("2024-10 C -31.00", "2024-10 S 31.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bills", "bills/2024-11/statements/chem.html", "bills/2024-11/terms.json"})
    void aLostBillIsNamedUntilItIsGivenUp(String lost) {
        BasePath base = new BasePath(site.files().folder());
        BillRegister register = new BillRegister(new Archive(base.archive(), new EarlierArchive(base)), base);
        drafts.close("10");
        site.set("charges.rates", "[{cpu-hour: 0.02}]");
        drafts.close("11", "10");
        register.update(false);
        Disk.delete(base.archive().resolve(lost));
        assertThat(register.problems().get(YearMonth.of(2024, 11))).contains("the bill for 2024-11 was closed");

        drafts.close("12");
        register.update(true);
        assertThat(register.problems()).isEmpty();
    }
}
