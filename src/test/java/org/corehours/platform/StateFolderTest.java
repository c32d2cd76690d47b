package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest extends WithMailingSite {

    @Test
    void stateFromANewerReleaseIsRefusedUntouched() {
        emailWhileServerIsDown();
        site.files().write("state/format", "99\n");
        Map<String, String> before = site.contents("state");

        for (Outcome outcome : List.of(
                site.report(daysLater(1), "sponsors", "--email"), site.run("cancel", "sponsors"), site.run("status"))) {
            assertThat(outcome.expect(3).err()).contains("newer release");
        }

        assertThat(site.contents("state")).isEqualTo(before);
        assertThat(server.mail()).isEmpty();
    }

    @Test
    void stateAndArchiveAreClosedToOthers() throws IOException {
        site.run("report", "sponsors", "--email").ok();

        try (Stream<Path> all = Stream.concat(
                Files.walk(site.files().file("state")), Files.walk(site.files().file("archive")))) {
            assertThat(all)
                    .hasSizeGreaterThan(10)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .as("%s", path)
                            .endsWith("------"));
        }
    }

    @Test
    void theDatabaseDoesNotGrowWithEachMessage() {
        List<Long> sizes = Collections.synchronizedList(new ArrayList<>());
        server.on(Turn.DOT, recipient -> {
            sizes.add(site.files().file("state/corehours.mv.db").toFile().length());
            return null;
        });

        site.groups(250).email().ok();

        assertThat(sizes).hasSize(250);
        assertThat(sizes.get(249) - sizes.get(0)).isLessThan(250 * 2000);
    }

    @Test
    void whatIsOnDiskAtAnyMessageKnowsAllThatWasSent(@TempDir Path copies) {
        server.on(Turn.DOT, recipient -> {
            if (server.mail().size() % 25 == 0) {
                Path copy = copies.resolve(server.mail().size() + "/state");
                Stream.of("corehours.mv.db", "journal", "format")
                        .forEach(name -> Disk.copy(site.files().file("state/" + name), copy.resolve(name)));
            }
            return null;
        });

        site.groups(130).email().ok();

        assertThat(Disk.list(copies))
                .hasSize(6)
                .allSatisfy(copy -> assertThat(
                                Cli.corehours("status", "--basepath", copy).ok().out())
                        .contains("pending: " + copy.getFileName() + " sent", "1 uncertain"));
    }
}
