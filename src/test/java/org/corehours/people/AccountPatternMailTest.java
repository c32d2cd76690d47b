package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.allYear;

import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A NetID that comes from an account's name gets mail only if something else knows that person. */
class AccountPatternMailTest extends WithMailingSite {

    @BeforeEach
    void nameAccountsAfterSponsors() {
        site.set("people.account-pattern", "'pi_{netid}'")
                .program("getent", "cd \"${0%/*}\"; echo \"$*\" >>asked; cat passwd; exit 2")
                .files()
                .write("people.csv", "netid\nlisted\n");
        systemKnows("emmy");
    }

    @Test
    void aJobASourceOrTheSystemMustKnowThePerson() {
        jobsUnder("pi_ada", "pi_listed", "pi_emmy", "pi_shared", "pi_x%y");

        assertThat(email(DUE).expect(4).err()).contains("refused: shared: no usable address");

        assertThat(server.recipients()).containsExactlyInAnyOrder("ada", "listed", "emmy");
        assertThat(site.files().read("asked")).as("calls of getent").hasLineCount(1);
    }

    @Test
    void aBarePatternFollowsTheSameRule() {
        site.set("people.account-pattern", "'{netid}'");
        jobsUnder("ada", "emmy", "staff");

        email(DUE).expect(4);

        assertThat(server.recipients()).containsExactlyInAnyOrder("ada", "emmy");
    }

    @Test
    void anEarlierMailingDoesNotProveThatThereIsSuchAPerson() {
        jobsUnder("pi_shared");
        systemKnows("shared");
        email(DUE).ok();
        server.forgetMail();
        systemKnows("emmy");

        email(daysLater(31), "--months", 2).expect(4);

        assertThat(server.mail()).isEmpty();
    }

    @Test
    void aResendAsksTheSystemAgain() {
        jobsUnder("pi_late");
        email(DUE).expect(4);
        email(DUE, "--resend", "late").expect(4);
        assertThat(server.mail()).isEmpty();
        systemKnows("late");

        email(DUE, "--resend", "late").ok();

        assertThat(server.recipients()).containsExactly("late");
    }

    @Test
    void aFailingGetentStopsTheMailing() {
        jobsUnder("pi_emmy");
        site.program("getent", "exit 1");

        assertThat(email(DUE).expect(1).err()).contains("getent passwd failed");
        assertThat(server.mail()).isEmpty();
    }

    private void systemKnows(String login) {
        site.files().write("passwd", login + ":x:1001:100::/home/" + login + ":/bin/sh\n");
    }

    private void jobsUnder(String... accounts) {
        site.files()
                .jobs(Stream.of(accounts)
                        .map(account -> allYear("ada").withNewId().with("Account", account))
                        .toList());
    }

    private Outcome email(Instant now, Object... more) {
        return Cli.cli()
                .at(now)
                .with(Map.of("PATH", site.files().folder() + ":/usr/bin:/bin"))
                .run(site.files().reportArguments("sponsors", "--email", more));
    }
}
