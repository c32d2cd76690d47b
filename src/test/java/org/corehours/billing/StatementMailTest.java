package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.corehours.testing.Outcome;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementMailTest extends WithBillingSite {
    @BeforeEach
    void runJobs() {
        site.files().jobs(job("ada", "phys", "11-03", 4), job("cyd", "chem", "11-04", 5));
    }

    private Outcome check() {
        return site.run("status", "--check");
    }

    @Test
    void aRowsEmailGetsOnlyItsOwnAccount() {
        funds("account,fund,email\nphys,007,office@example.edu\nchem,007,\n");

        close("11", "--email").ok();

        assertThat(server.recipients()).containsExactlyInAnyOrder("office", "hal");
        assertThat(server.mailTo("office").get(0).prose())
                .contains("is 4.00 USD")
                .doesNotContain("chem");
        assertThat(server.mailTo("hal").get(0).prose()).contains("is 5.00 USD").doesNotContain("phys");
    }

    @Test
    void aParentsEmailGetsTheAccountsThatHaveNoRowOfTheirOwn() {
        useAccountTree();
        funds("account,fund,email\nscience,007,dean@example.edu\nchem,007,\n");

        close("11", "--email").ok();

        assertThat(server.recipients()).containsExactlyInAnyOrder("dean", "hal");
        assertThat(server.mailTo("dean").get(0).prose()).contains("is 4.00 USD");
    }

    @Test
    void aRowThatHasEndedDoesNotGetWhatItsParentsRowPays() {
        useAccountTree();
        funds("account,fund,until,email\nscience,007,,dean@example.edu\nchem,007,2024-06,old@example.edu\n");

        close("11", "--email").ok();

        assertThat(server.recipients()).containsExactly("dean");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--email", "--email --close"})
    void aRehearsalClosesNothing(String options) {
        bill("11", List.of(options.split(" ")), "--redirect-to", "me@example.edu")
                .ok();

        assertThat(server.recipients()).containsExactly("me", "me");
        assertThat(site.files().file("archive")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ofice@example.edu", "office@example.edu"})
    void aRefusedStatementFailsTheCheckUntilItIsSentToTheMendedAddress(String name) {
        funds("account,fund,email\nphys,007,ofice@example.edu\n");
        server.always(SmtpServer.Turn.RECIPIENT, "ofice", "550 5.1.1 no such user");
        assertThat(close("11", "--email").expect(4).err()).contains("--resend");
        assertThat(check().expect(1).out()).contains("2024-11-001/ofice@example.edu");

        funds("account,fund,email\nphys,007,office@example.edu\n");
        close("11", "--email", "--resend", name).ok();

        assertThat(server.recipients()).containsExactlyInAnyOrder("hal", "office");
        assertThat(check().out()).doesNotContain("statement");
    }

    @Test
    void aRefusedStatementCanBeCancelled() {
        server.always(SmtpServer.Turn.RECIPIENT, "hal", "550 5.1.1 no such user");
        close("11", "--email").expect(4);

        assertThat(site.run("cancel", "bill").ok().out()).contains("1 cancelled");

        assertThat(check().out()).doesNotContain("statement");
    }

    @Test
    void aSponsorsAddressIsLookedUpAgain() {
        close("11", "--email").ok();
        site.files().write("people.csv", "netid,sponsor,email\nada,grace,\ncyd,hal,\ngrace,,\nhal,,new@example.edu\n");

        bill("11", "--email", "--resend", "hal").ok();

        assertThat(server.mailTo("new").get(0).prose()).contains("is 5.00 USD");
        assertThat(bill("11", "--email", "--resend", "zed").expect(2).err()).contains("has no statement for zed");
    }

    @Test
    void aStatementIsNotResentToSomeoneWhoMayReadOnlyAPartOfIt() {
        funds("account,fund,email\nphys,007,office@example.edu\nchem,007,office@example.edu\n");
        close("11", "--email").ok();
        funds("account,fund,email\nphys,007,office@example.edu\nchem,007,other@example.edu\n");

        assertThat(close("11", "--email", "--resend", "office@example.edu")
                        .expect(2)
                        .err())
                .contains("several readers");
    }

    @Test
    void aStatementGivesItsDateItsContactAndItsShare() {
        site.set("mail.reply-to", "billing@example.edu");
        funds("account,fund,share\nphys,A,75%\nphys,B,25%\n");
        adjustments("2024-11,phys,Storage,8,,");

        bill("11").ok();

        assertThat(site.files().read("out/statements/A.html"))
                .contains("2025-02-02", "billing@example.edu", "This fund pays 75%", "Other charges")
                .doesNotContain("Credits");
    }
}
