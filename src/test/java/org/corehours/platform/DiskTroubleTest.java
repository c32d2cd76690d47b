package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.ARCHIVED;
import static org.corehours.testing.MailingSite.allYear;
import static org.corehours.testing.MailingSite.sponsors;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Running;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A limit on the size of files stands in for a full disk: it fails the same writes, and needs no root. */
class DiskTroubleTest extends WithMailingSite {
    private static final Path PRLIMIT = Path.of("/usr/bin/prlimit");

    @ParameterizedTest
    @ValueSource(ints = {16, 1600})
    void aDiskThatFillsBeforeTheMailSendsNothing(int blocks) {
        String limited = "ulimit -f " + blocks + " && exec \"$@\"";
        site.files()
                .jobs(IntStream.range(0, 150)
                        .mapToObj(n -> allYear("u0" + (n % 3 + 1)).withNewId())
                        .toList());

        assertClear(Programs.run("sh", "-c", limited, "sh", site.command("--quiet", "--chunk-records", 1)));

        assertThat(server.mail()).isEmpty();
        site.email().ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @ParameterizedTest
    @CsvSource({"DATA, false, 0", "DATA, true, 0", "DOT, false, 4"})
    void aDiskThatFillsDuringAMessageLosesNothing(Turn turn, boolean journalHasRoom, int exitAfterwards)
            throws Exception {
        assumeTrue(Files.exists(PRLIMIT));
        try (var run = new Running(site.command("--quiet"))) {
            server.on(turn, recipient -> {
                if (recipient.startsWith("s02")) {
                    // One more line fits into the journal, and none into the receipt, which is longer.
                    long limit =
                            journalHasRoom ? site.files().read("state/journal").length() + 20 : 0;
                    Programs.run(PRLIMIT, "--fsize=" + limit, "--pid", run.pid())
                            .ok();
                }
                return null;
            });
            assertClear(run.outcome());
        }
        assertThat(server.recipients()).isEqualTo(sponsors(turn == Turn.DOT ? 2 : 1));
        assertThat(site.files().csv(ARCHIVED)).hasSize(3);
        server.recover();

        site.email().expect(exitAfterwards);

        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @Test
    void aMessageWhoseReceiptCannotBeWrittenStaysPending() {
        Path receipt = site.files().file("archive/receipts/sponsors_2024-11-01_2024-11-30_1.txt");
        Path aside = site.files().file("aside");
        server.on(Turn.DATA, recipient -> {
            if (recipient.startsWith("s02")) {
                Disk.move(receipt, aside);
            }
            return null;
        });
        assertThat(site.email().expect(1).err()).contains("cannot write " + receipt);
        Disk.move(aside, receipt);
        server.recover();

        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "pending", 2));
        site.email().ok();
        assertThat(server.recipients()).isEqualTo(sponsors(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "archive"})
    void aFileInAFoldersPlace(String folder) {
        site.files().write(folder, "");

        assertThat(site.email().expect(1).err()).contains(folder + " is in the way");
        assertThat(server.mail()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "archive"})
    void anUnwritableFolder(String name) {
        Path folder = Disk.folder(site.files().file(name));
        folder.toFile().setWritable(false);
        assumeFalse(Files.isWritable(folder), "root can write anywhere");

        assertThat(site.email().expect(1).err()).contains(folder.toString(), "permission denied");
        assertThat(server.mail()).isEmpty();
    }

    private static void assertClear(Outcome outcome) {
        assertThat(outcome.expect(1).err())
                .hasLineCount(2)
                .containsPattern("^corehours: cannot .*state.*: File too large\nRun the same command again");
    }
}
