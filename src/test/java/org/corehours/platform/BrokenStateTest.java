package org.corehours.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;
import static org.corehours.testing.MailingSite.sponsors;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Outcome;
import org.corehours.testing.Releases;
import org.corehours.testing.Site;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrokenStateTest extends WithMailingSite {
    private static final String DATABASE = "state/corehours.mv.db";

    /** The ways in which state/ goes wrong. */
    enum Mishap {
        DATABASE_GONE,
        FOLDER_GONE,
        EMPTIED,
        CUT_SHORT,
        CUT_TO_ITS_HEADER,
        OVERWRITTEN,
        BAD_JOURNAL,
        BAD_FORMAT
    }

    private void suffer(Mishap mishap) {
        Site files = site.files();
        byte[] database = Disk.contents(files.file(DATABASE)).orElseThrow();
        switch (mishap) {
            case DATABASE_GONE -> Disk.delete(files.file(DATABASE));
            case FOLDER_GONE -> Disk.delete(files.file("state"));
            case EMPTIED -> files.write(DATABASE, "");
            case CUT_SHORT -> files.write(DATABASE, Arrays.copyOf(database, database.length / 2));
            case CUT_TO_ITS_HEADER -> files.write(DATABASE, Arrays.copyOf(database, 8192));
            case OVERWRITTEN -> files.write(DATABASE, "not a database\n".repeat(2000));
            case BAD_JOURNAL -> files.write("state/journal", "1 SNET 0  \n");
            case BAD_FORMAT -> files.write("state/format", "two\n");
        }
    }

    private void mailOnlyTheFirst() {
        server.on(Turn.SENDER, none -> server.mail().isEmpty() ? null : "550 5.7.1 suspended");
        site.email().expect(1);
        server.recover();
    }

    private void assertRefused() {
        for (Outcome outcome : List.of(site.email(), site.email(), site.run("status"))) {
            assertThat(outcome.expect(3).err())
                    .contains(site.files().file("state") + "/", "--force state")
                    .doesNotContain("Flyway", "enum");
        }
        assertThat(site.run("status", "--check").expect(1).out())
                .startsWith("PROBLEM")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @EnumSource
    void afterAFinishedMailingTheWayForwardMailsNobody(Mishap mishap) {
        site.email().ok();
        suffer(mishap);
        assertRefused();
        site.email("--force", "state").ok();
        site.email().ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
        site.report(daysLater(30), "sponsors", "--email").ok();
        assertThat(server.mail()).hasSize(6);
    }

    @ParameterizedTest
    @EnumSource(names = {"FOLDER_GONE", "CUT_SHORT", "BAD_JOURNAL"})
    void inMidMailingTheWayForwardMailsOnlyTheRest(Mishap mishap) {
        mailOnlyTheFirst();
        suffer(mishap);
        assertRefused();
        site.email("--force", "state").ok();
        site.email("--force", "state").ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
        assertThat(server.mail()).noneMatch(mail -> mail.subject().contains("Corrected"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOldCopyIsRefused(boolean takenInMidMailing) {
        if (takenInMidMailing) {
            mailOnlyTheFirst();
        } else {
            site.report(DUE, "sponsors", "--archive").ok();
        }
        Map<String, String> copy = site.contents("state");
        site.email().ok();
        copy.forEach((name, text) -> site.files().write("state/" + name, text.getBytes(ISO_8859_1)));

        assertRefused();
        site.email("--force", "state").ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @ParameterizedTest
    @EnumSource(names = {"DATABASE_GONE", "FOLDER_GONE", "CUT_TO_ITS_HEADER", "BAD_JOURNAL"})
    void theFirstReleaseLeftNoReceiptsSoNothingIsSentInDoubt(Mishap mishap) throws IOException {
        Releases.unpack("1.0.0", site.groups(4).files());
        suffer(mishap);
        assertThat(site.email().expect(3).err()).contains("--force state");
        assertThat(site.email("--force", "state").exit()).isIn(0, 4);
        site.email().ok();
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void aMessageThatWasPutOffAtTheDotIsStillDue() {
        server.on(Turn.DOT, recipient -> recipient.startsWith("s02") ? "550 5.1.90 daily limit" : null);
        site.email().expect(1);
        server.recover();
        site.email().ok();
        assertThat(server.recipients()).containsExactlyInAnyOrderElementsOf(sponsors(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--archive", "--email"})
    void anIdleMailingLeavesAnotherRunsSavedWorkAlone(String mode) {
        site.email().ok();
        List<Object> march = List.of(
                mode,
                "--start=2024-03-01",
                "--end=2024-03-31",
                "--out",
                site.files().file("out"));
        site.files().write("out/usage.csv/in-the-way", "");
        site.report(DUE, "sponsors", march).expect(1);
        Disk.delete(site.files().file("out"));

        site.email().ok();
        assertThat(site.report(DUE, "sponsors", march).ok().err()).contains("Resuming after record 3.");
    }
}
