package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.testing.Mail;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FundsTest extends WithBillingSite {
    @BeforeEach
    void runJobs() {
        site.files()
                .jobs(job("ada", "phys", "10-10", 1), job("ada", "phys", "11-10", 1), job("bob", "chem", "11-10", 2));
    }

    @Test
    void centsGoToTheLargestRemaindersAndCodesKeepTheirZeros() {
        funds("account,fund,share\nphys,001,33.4%\nphys,002,0.336\nphys,003,33 %\nchem,001,\n");
        drafts.preview("11");
        assertThat(lines("netid", "fund", "amount"))
                .containsExactly("ada 001 0.33", "ada 002 0.34", "ada 003 0.33", "bob 001 2.00");
    }

    @Test
    void aFundPaysOnlyInItsMonthsAndUsageIsNeverDropped() {
        funds("account;fund;from;until\nPhys;OLD;;31.10.2024\nphys;NEW;2024-11;\n");
        bill("10").ok();
        assertThat(lines("fund")).containsExactly("OLD");
        assertThat(bill("11").ok().err()).contains("billed under its own name: chem");
        assertThat(lines("fund")).containsExactly("NEW", "chem");
        assertThat(site.files().file("out/statements/OLD.html")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"Oct-24, Nov-24", "2024-10-01, 2024-11-01", "10/1/2024, 11/1/2024", "01/10/24, 01/11/24"})
    void aMonthMayBeWrittenAsASpreadsheetSavesIt(String october, String november) {
        funds("account,fund,share,from,until\nphys,OLD,1E+00,,%s\nphys,NEW,,%s,%2$s\n".formatted(october, november));
        adjustments(november + ",phys,Outage,($0.25),,");
        drafts.preview("10");
        assertThat(lines("fund", "amount")).containsExactly("OLD 1.00");
        drafts.preview("11");
        assertThat(lines("fund", "amount")).containsExactlyInAnyOrder("NEW 1.00", "NEW -0.25", "chem 2.00");
    }

    @Test
    void aReasonOfSeveralLinesBecomesOneLine() {
        adjustments("2024-11,phys,\"Outage\nof rack 3\",-1,,");
        drafts.preview("11");
        assertThat(lines("reason")).contains("Outage of rack 3");
    }

    @Test
    void aFileWithTooManyRowsIsRefused() {
        funds("account,fund\n" + "phys,A\n".repeat(50_001));
        assertThat(drafts.errorIn("11")).contains("funds.csv:50002: the file is over the limit of 50000 rows");
    }

    @Test
    void anAccountTakesItsNearestAncestorsFund() {
        useAccountTree();
        funds("account,fund\nroot,ALL\nscience,SCI\nchem,CHEM\n");
        site.files()
                .jobs(job("ada", "phys", "11-10", 1), job("bob", "chem", "11-10", 1), job("cyd", "art", "11-10", 1));
        bill("11").ok();
        assertThat(lines("account", "fund")).containsExactly("phys SCI", "chem CHEM", "art ALL");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "phys,A,60%,,\\nphys,B,30%,,|funds.csv:2: the shares of phys in 2024-11 add up to 90%",
                "phys,A,,,\\nphys,B,,,|add up to 200%",
                "phys,A,25,,|funds.csv:2: the share \"25\" is not one such as 25% or 0.25",
                "phys,,,,|funds.csv:2: the fund is empty",
                "phys,1.23457E+11,,,|format the column as text",
                "phys,1E+11,,,|funds.csv:2: the fund \"1E+11\" is a number that a spreadsheet has rounded",
                "phys,A,,2024-11-15,|whole months",
                "phys,A,,2024-10-31,|whole months",
                "phys,A,,,2024-11-15|whole months",
                "phys,A,,2024-11,2024-10|until is before from"
            })
    void aBadRowIsNamed(String rows, String error) {
        funds("account,fund,share,from,until\n" + rows.replace("\\n", "\n") + "\n");
        assertThat(drafts.errorIn("11")).contains(error);
    }

    @Test
    void namesReasonsAndCodesStayText() {
        site.files().write("people.csv", "netid,name,sponsor\nada,<script>Ada,grace\nbob,Bob,grace\ngrace,Grace,\n");
        funds("account,fund\nphys,../<b>=1\nchem,=cmd()\n");
        adjustments("2024-11,phys,=<img src=x>,-1,,");
        close("11", "--email").ok();
        assertThat(site.contents("archive/bills/2024-11/statements").keySet())
                .containsExactly("%2E.%2F%3Cb%3E%3D1.html", "%3Dcmd%28%29.html");
        assertThat(site.contents("archive/bills/2024-11/statements").values())
                .noneMatch(page -> page.matches("(?s).*(<script|<img|<b>=).*"));
        assertThat(lines("fund", "amount", "reason")).contains("'=cmd() 2.00", "../<b>=1 -1.00 '=<img src=x>");
    }

    @Test
    void aSponsorSeesTheChargesOfEachAccountAndFund() {
        funds("account,fund,share\nphys,001,25%\nphys,002,75%\n");
        adjustments("2024-11,chem,Outage,-0.50,,");
        close("11").ok();
        funds("account,fund\nphys,003\n");
        site.email().ok();
        Mail mail = server.mailTo("grace").get(0);
        assertThat(mail.prose())
                .contains(
                        "chem 2.00 phys 001 0.25 phys 002 0.75",
                        "corrections of -0.50 USD. With those, the total is 2.50 USD.");
        assertThat(mail.part("text/html")).contains("Account phys, fund 002: 0.75");
    }

    @Test
    void aMisspeltAccountIsNamedBecauseItsAncestorWouldPay() {
        useAccountTree();
        funds("account,fund\nscience,SCI\nchme,CHEM\n");
        assertThat(bill("11").ok().err()).contains("funds.csv names the account chme", "the nearest real name is chem");
    }
}
