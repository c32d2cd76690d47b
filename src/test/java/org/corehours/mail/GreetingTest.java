package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.corehours.testing.SmtpServer;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GreetingTest extends WithMailingSite {
    @ParameterizedTest
    @CsvSource({
        "login1.hpc.example.org, login1.hpc.example.org",
        "login1, example.edu",
        "localhost, example.edu",
        "localhost.localdomain, example.edu",
        "login1.localdomain, example.edu",
        "10.0.0.5, example.edu",
        ", example.edu"
    })
    void theSendersDomainReplacesANameWithoutADomain(String machine, String name) {
        assertThat(Smtp.greetingName(machine, Optional.of("example.edu"))).isEqualTo(name);
    }

    @Test
    void aRelayThatWantsAFullNameTakesTheMail() {
        server.on(
                SmtpServer.Turn.EHLO,
                name -> name.contains(".") ? null : "421 4.7.0 Try again later" + SmtpServer.HANG_UP);
        site.email().ok();
        assertThat(server.mail()).hasSize(3);
    }

    @Test
    void theSiteCanSetTheName() {
        site.set("mail.helo", "reports.example.org");
        server.on(
                SmtpServer.Turn.EHLO,
                name -> name.equals("reports.example.org") ? null : "421 4.7.0 no" + SmtpServer.HANG_UP);
        site.email().ok();
        assertThat(server.mail()).hasSize(3);
    }

    @Test
    void aServerThatKnowsOnlyHeloTakesTheMail() {
        server.always(SmtpServer.Turn.EHLO, "502 5.5.1 command not implemented");
        site.email().ok();
        assertThat(server.mail()).hasSize(3);
    }
}
