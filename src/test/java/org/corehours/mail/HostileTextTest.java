package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.ARCHIVED;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.allYear;

import jakarta.mail.internet.InternetAddress;
import java.util.List;
import org.corehours.testing.Cli;
import org.corehours.testing.Mail;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Names and NetIDs come from people and directories that corehours does not control. */
class HostileTextTest extends WithMailingSite {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Eve\r\nBcc: spy@example.org\r\n\r\n.\r\nRCPT TO:<spy@example.org>",
                "Eve\" <spy@example.org>, \"Eve",
                "Eve\\\" <spy@example.org>, Peña",
                "=?UTF-8?Q?Eve=0D=0ABcc:_spy@example.org?="
            })
    void aNameAddsNoHeaderAndNoRecipient(String name) throws Exception {
        people("s01," + quoted(name) + ",,");
        site.set("mail.subject", "Usage of {{name}}");

        site.email().ok();

        assertThat(server.mail()).extracting(Mail::recipient).containsExactly("s01@example.edu");
        Mail mail = server.mail().get(0);
        assertThat(mail.parsed().getAllRecipients())
                .extracting(to -> ((InternetAddress) to).getAddress())
                .containsExactly("s01@example.edu");
        assertThat(mail.subject() + mail.header("To")).contains("Eve").doesNotContain("\r", "\n");
        assertThat(mail.header("Auto-Submitted")).isEqualTo("auto-generated");
    }

    @ParameterizedTest
    @ValueSource(ints = {0x202e, 0x202a, 0x2067, 0x200f, 0x61c, 0x9b, 0x2028})
    void noHeaderHasAControlOrAChangeOfDirection(int code) {
        String control = Character.toString(code);
        String inYaml = "\\u%04x".formatted(code);
        people("s01," + quoted("Eve" + control + "Adams") + ",,");
        site.set("mail.subject", "\"Usage" + inYaml + " of {{name}}\"");
        site.set("mail.reply-to", "\"Help" + (code == 0x9b ? "" : inYaml) + " Desk <help@example.edu>\"");

        site.email().ok();

        Mail mail = server.mail().get(0);
        assertThat(List.of(mail.header("To"), mail.subject()))
                .allMatch(header -> header.matches("[ -~]*Eve ?Adams[ -~]*"));
        assertThat(mail.header("Reply-To")).contains("Desk").doesNotContain(control);
    }

    @Test
    void jsonAndWarningsCarryNoControls() {
        String name = "u" + Character.toString(0x202e) + Character.toString(0x9b) + Character.toString(0x200f) + "x";
        site.set("people.sources", "[file, account]").set("people.accounts", "{\"u\\u202e\\u009b\\u200fx\": s01}");
        server.always(Turn.RECIPIENT, "550 5.1.1 no" + Character.toString(0x9b) + "body");

        String err = site.email("--out", site.files().file("out")).expect(4).err();

        assertThat(err).contains("u???x");
        assertThat(site.files().read("out/summary.json")).matches("[ -~\n]*");
        assertThat(site.files().summary().path("warnings").valueStream().map(JsonNode::asString))
                .anyMatch(warning -> warning.endsWith(name));
        assertThat(site.run("status", "--json").ok().out()).contains("body").matches("[ -~\n]*");
        assertThat(Cli.corehours("slot", "c=0", "--json", "--", name).ok().out())
                .contains("u\\u202e\\u009b\\u200fx");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s01@example.edu, spy@example.org", "s01@example.edu>\r\nRCPT TO:<spy@example.org"})
    void anAddressCannotBeTwo(String address) {
        people("s01,Eve," + quoted(address) + ",");

        assertThat(site.email().expect(4).err()).contains("refused: s01: no usable address");
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void markupAndFormulasStayText() {
        String name = "=cmd|'/Ccalc'!A0<script>alert(1)</script>";
        site.set("people.names", "{u01: \"" + name + "\", s01: \"<img src=x>\"}");

        site.email().ok();

        Mail mail = server.mailTo("s01").get(0);
        assertThat(mail.part("text/html"))
                .contains("&lt;script&gt;", "&lt;img")
                .doesNotContain("<script", "<img src=x");
        assertThat(mail.part("text/csv")).contains("'" + name);
        assertThat(site.files().csv(ARCHIVED))
                .extracting(row -> row.get("name"))
                .contains("'" + name);
    }

    @Test
    void aNetIdNamesNoFileOutsideOutAndGetsNoGuessedAddress() {
        site.files().jobs(allYear("../../escaped"), allYear("*)(uid=*"), allYear("u01"));

        site.report(
                        DUE,
                        "users",
                        "--email",
                        "--force",
                        "too-late",
                        "--out",
                        site.files().file("out"))
                .expect(4);

        assertThat(server.recipients()).containsExactly("u01");
        assertThat(site.listed("refused")).containsExactlyInAnyOrder("../../escaped", "*)(uid=*");
        assertThat(site.contents(".").keySet())
                .filteredOn(name -> name.contains("escaped"))
                .hasSize(3)
                .allMatch(name -> name.startsWith("out/reports/%2E.%2F..%2Fescaped."));
    }

    private void people(String sponsor) {
        site.groups(1).files().write("people.csv", "netid,name,email,sponsor\nu01,User,,s01\n" + sponsor + "\n");
    }

    private static String quoted(String cell) {
        return '"' + cell.replace("\"", "\"\"") + '"';
    }
}
