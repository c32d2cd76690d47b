package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A dry run deletes only files that corehours wrote. */
class OutFolderTest extends WithBillingSite {
    @BeforeEach
    void runJobs() {
        site.files().jobs(job("ada", "phys", "10-10", 1), job("bob", "chem", "11-10", 2));
    }

    @Test
    void aBillRemovesItsOwnOldStatementsAndNoOtherPage() {
        funds("account,fund\nphys,=Old/Fund\n");
        site.files().write("out/statements/bank.html", "mine");
        bill("10").ok();
        assertThat(site.contents("out/statements")).containsOnlyKeys("bank.html", "%3DOld%2FFund.html");

        bill("11").ok();

        assertThat(site.contents("out/statements"))
                .containsOnlyKeys("bank.html", "chem.html")
                .containsEntry("bank.html", "mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fund,amount\nbank,5\n", "\"", ""})
    void totalsThatSomeoneElseWroteNameNothingToDelete(String totals) {
        site.files().write("out/statements/bank.html", "mine").write("out/totals.csv", totals);
        bill("11").ok();
        assertThat(site.contents("out/statements")).containsOnlyKeys("bank.html", "chem.html");
    }

    @Test
    void aReportRemovesOnlyItsOwnHalfWrittenScripts() {
        site.files().write("out/scripts/download.partial", "mine").write("out/scripts/.123.partial", "");
        site.report(DUE, "sponsors", "--out", site.files().file("out")).ok();
        assertThat(site.contents("out/scripts")).containsKey("download.partial").doesNotContainKey(".123.partial");
    }
}
