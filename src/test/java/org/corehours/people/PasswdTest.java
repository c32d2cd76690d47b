package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.platform.Host;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.usage.NetId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PasswdTest {
    /** Like getent, this prints the entries that it finds by name or UID, and exits with 2 if one is missing. */
    private static final String GETENT = """
            #!/bin/sh
            cd "${0%/*}"; shift; echo $# >>calls; code=0
            for key; do grep -e "^$key:" -e "^[^:]*:x:$key:" passwd || code=2; done
            exit $code
            """;

    private Site site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder);
        site.settings(FakeSlurm.in(site).settings()
                        + "clusters: {alder: {aliases: [alder2]}}\n"
                        + "people: {sources: [account, passwd], accounts: {phys: grace}}\n")
                .write("passwd", """
                        root:x:0:0:root:/root:/bin/sh
                        user0:x:1000:100::/home/user0:/bin/sh
                        grace:x:1001:100:Hopper, Grace:/home/grace:/bin/sh
                        ada:x:1002:100:Ada Peña,Room 4,555-0100,,:/home/ada:/bin/sh
                        alan:x:1003:100:& Turing:/home/alan:/bin/sh
                        blank:x:1004:100:,,,:/home/blank:/bin/sh
                        """);
        ScriptFile.write(site.file("getent"), GETENT);
    }

    @Test
    void aFamilyNameBeforeTheCommaMayHaveParticlesAndNotesMayFollow() {
        site.write("passwd", """
            grace:x:1001:100:van der Berg, Jan:/home/grace:/bin/sh
            sam:x:1002:100:Lee, Sam (ORG/LAB) [E]:/home/sam:/bin/sh
            eva:x:1003:100:Rossi, Eva (Lab 2):/home/eva:/bin/sh
            ada:x:1004:100:Bin Wang, Physics:/home/ada:/bin/sh
            """);
        report(Stream.of("grace", "sam", "eva", "ada")).ok();
        assertThat(site.usage())
                .extracting(row -> row.get("name"))
                .containsExactlyInAnyOrder("J. van der Berg", "Sam Lee", "Eva Rossi", "Bin Wang");
    }

    private Outcome report(Stream<String> users) {
        return report(users.map(user -> Job.of(user, "2026-11-02")).toList());
    }

    private Outcome report(List<Job> jobs) {
        site.jobs(jobs);
        return Cli.cli()
                .with(Map.of("PATH", site.folder() + ":/usr/bin:/bin"))
                .run(site.reportArguments("sponsors", "--out", site.file("out")));
    }

    @Test
    void namesComeFromTheCommentFieldAndAnUnknownPersonIsNoError() {
        report(Stream.of("ada", "alan", "blank", "gone", "1002", "-s")).ok();
        assertThat(site.usage())
                .extracting(row -> row.get("name"))
                .hasSize(6)
                .contains("Ada Peña", "Alan Turing", "blank", "gone", "1002");
        assertThat(site.prose("grace")).contains("group of Grace Hopper");
    }

    @Test
    void peopleAreAskedForInBatches() {
        report(IntStream.range(0, 250).mapToObj(n -> "user" + n)).ok();
        assertThat(site.read("calls").lines()).containsExactly("200", "50", "1");
    }

    @Test
    void theOwnersOfFilesAreFoundByTheirUids() {
        site.write("storage.csv", "filesystem,fileset,uid,bytes\nfs,LAB,,9000\nfs,LAB,1003,5000\nfs,LAB,77,4000\n")
                .settings(site.read("site.yml")
                        + "storage: {file: storage.csv, projects: [{sponsor: grace, filesystem: fs, fileset: LAB}]}");
        report(Stream.of("ada")).ok();
        assertThat(site.prose("grace")).contains("alan (UID 1003)", "unknown (UID 77)");
    }

    @Test
    void aGetentThatFailsStopsTheRun() {
        site.write("getent", "#!/bin/sh\necho 'no database' >&2; exit 1\n")
                .file("getent")
                .toFile()
                .setExecutable(true);
        assertThat(report(Stream.of("ada")).expect(1).err())
                .contains("getent passwd failed with exit code 1: no database");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo ClusterName = alder2 | gone@alder root@alder ada@birch | 1
            echo ClusterName = alder  | ada@alder gone@birch            | 0
            echo ClusterName = alder  | gone@birch                      | 0
            exit 1                    | ada@alder gone@birch            | 0
            exit 1                    | gone@alder gone@birch           | 1
            """)
    void aGetentThatKnowsNobodyOfThisMachinesClusterHasFailed(String scontrol, String users, int exit) {
        new FakeSlurm(site).script("scontrol", scontrol);
        Outcome outcome = report(Stream.of(users.split(" "))
                        .map(user -> user.split("@"))
                        .map(user -> Job.of(user[0], "2026-11-02").with("Cluster", user[1]))
                        .toList())
                .expect(exit);
        assertThat(outcome.err().contains("getent passwd knows none of the people"))
                .isEqualTo(exit == 1);
    }

    @Test
    void theSystemsOwnGetentKnowsRoot() {
        assertThat(new PasswdPeople(Host.system()).findByUid(List.of("0")))
                .extracting(Person::netid)
                .containsExactly(NetId.of("root"));
    }
}
