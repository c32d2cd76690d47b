package org.corehours.scripts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.cli;
import static org.corehours.testing.Cli.corehours;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the script against a sacct, an scontrol and an squeue that answer from files. */
class DebugScriptTest {
    @TempDir
    Path folder;

    @BeforeEach
    void fakeSlurm() throws IOException {
        ScriptFile.write(folder.resolve("sacct"), """
                #!/bin/sh
                echo "sacct $*" >>calls
                for word; do
                    case $word in --jobs=*) id=${word#*=} ;; --delimiter=*) delimiter=${word#*=} ;; esac
                done
                [ "$id" != 500 ] || { echo 'sacct: error: no database' >&2; exit 1; }
                [ ! -e "job-$id" ] || sed "s/;/$delimiter/g" "job-$id"
                """);
        ScriptFile.write(folder.resolve("scontrol"), """
                #!/bin/sh
                echo "scontrol $*" >>calls
                case $1 in --clusters=*) shift ;; esac
                case $2:$3 in
                'hostnames:n[1-3]') printf 'n%s\\n' 1 2 3 ;;
                'hostnames:n[3-4]') printf 'n%s\\n' 3 4 ;;
                job:*) cat "known-$3" ;;
                hostnames:broken) exit 1 ;;
                hostnames:*) echo "$3" ;;
                node:*) cat "node-$3" 2>/dev/null || { echo "Node $3 not found"; exit 1; } ;;
                esac
                """);
        ScriptFile.write(folder.resolve("squeue"), "#!/bin/sh\ncat queue\n");
        node("n1", "State=IDLE ThreadsPerCore=1");
        node(
                "n2",
                "State=IDLE+DRAIN Weight=1\n   Reason=fan Comment=no [root]\n   Comment=DIMM | B2\nagain\n   Extra=x");
        node("n3", "State=MIXED Weight=1\n   Comment=(null)");
    }

    @Test
    void showsRunsStepsAndNodes() throws IOException {
        job("7", row("7", "FAILED", "n[1-3]"), row("7.batch", "FAILED", "n1"));
        // The shell would turn n[1-3] into this file's name.
        Files.createFile(folder.resolve("n2"));
        assertThat(debug("7").ok().out()).isEqualTo("""
                == Job 7 ==
                JobID    User  State   ExitCode  Reason  Start  End    Elapsed   JobName
                7        ada   FAILED  1:0       None    09:00  10:00  01:00:00  train
                7.batch  ada   FAILED  1:0       None    09:00  10:00  01:00:00  train

                JobID    ReqMem  MaxRSS  AllocTRES  NodeList
                7        4G      12K     cpu=4      n[1-3]
                7.batch  4G      12K     cpu=4      n1

                Its nodes, as they are now:
                  n1   State: IDLE   Reason: (none)   Comment: (none)
                  n2   State: IDLE+DRAIN   Reason: fan Comment=no [root]   Comment: DIMM | B2 again
                  n3   State: MIXED   Reason: (none)   Comment: (none)

                == Nodes by the number of jobs that touched them ==
                 Jobs  Failed  Node
                    1       1  n1
                    1       1  n2
                    1       1  n3

                == The failures ==
                Job 7: exit code 1 or 129.
                  Before Slurm 25.11, sacct shows these two codes as the same number.
                  A shell gives 129 when a program was ended by signal 1 (SIGHUP: its terminal was closed).
                Logs:
                  7   not recorded; unless --output named another, /home/ada/slurm-7.out

                Nothing here points at one node. To compare, add the ids of such jobs that completed.
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FAILED n1, FAILED n1, FAILED n1                           |
            FAILED n1, FAILED n1, COMPLETED n2                        | n1
            FAILED n1, FAILED n[1-3], COMPLETED n2                    | n1
            FAILED n1, FAILED n1, FAILED n3, FAILED n3, COMPLETED n2  | n1,n3
            FAILED n1, COMPLETED n2                                   |
            FAILED n1, FAILED n1, COMPLETED n2 other                  |
            FAILED n1, FAILED n1, COMPLETED n2, COMPLETED n1          |
            FAILED n1, FAILED n1, COMPLETED n2, FAILED n3             |
            FAILED n1, FAILED n1, CANCELLED n2                        |
            TIMEOUT n1, OUT_OF_MEMORY n1, TIMEOUT n1, COMPLETED n2    |
            NODE_FAIL n3, BOOT_FAIL n1                                | n1,n3
            NODE_FAIL n[1-3]                                          |
            NODE_FAIL n[1-3], NODE_FAIL n[1-3]                        |
            NODE_FAIL n[1-3], NODE_FAIL n[3-4]                        | n3
            """)
    void excludesANodeOnlyOnEvidence(String runs, String excluded) throws IOException {
        node("n4", "State=IDLE");
        List<Integer> ids = new ArrayList<>();
        for (String run : runs.split(", ")) {
            String[] words = (run + " train").split(" ");
            String id = Integer.toString(ids.size() + 1);
            job(id, row(id, words[0], words[1]).replace("train", words[2]));
            ids.add(ids.size() + 1);
        }
        String out = debug(ids).ok().out();
        if (excluded == null) {
            assertThat(out).contains("Nothing here points at one node.").doesNotContain("--exclude");
        } else {
            assertThat(out).endsWith("#SBATCH --exclude=" + excluded + "\n");
        }
        assertThat(calls()).filteredOn(call -> call.contains("show node")).doesNotHaveDuplicates();
    }

    @Test
    void ofSeveralNodesTheOneThatIsDownFailed() throws IOException {
        job("1", row("1", "NODE_FAIL", "n[1-3]"), row("1", "COMPLETED", "n1"));
        assertThat(debug("1").ok().out()).contains("does not say which of its 3 nodes failed");
        node("n3", "State=DOWN+NOT_RESPONDING");
        assertThat(debug("1").ok().out()).endsWith("--exclude=n3\n");
    }

    @Test
    void aNewerSlurmNamesTheFailedNodeAndTheLogs() throws IOException {
        Files.writeString(folder.resolve("job-"), "FailedNode StdErr StdOut");
        job("1", row("1", "NODE_FAIL", "n[1-3]").replace("\n", "n2;a.out;/e/a.err;\n"));
        assertThat(debug("1").ok().out())
                .contains("  1   /home/ada/a.out and /e/a.err\n")
                .endsWith("--exclude=n2\n");
    }

    /** Each run is an id, a NodeList, and the FailedNode if there is one. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 n1 n2                                | n1 | job 1 ended there
            1 n[1-3] n4                            |    | which of its 3 nodes failed
            1 n[1-3] n                             |    | which of its 3 nodes failed
            1 n[1-3], 2 n[3-4] n4                  | n4 | which of its 3 nodes failed
            1+0 n1                                 |    | any part of this heterogeneous job
            1+0 n1, 1+1 n2                         |    | any part of this heterogeneous job
            1+0 n1, 1+1 n2, 2+0 n1, 2+1 n3         |    | Job 2 ended as NODE_FAIL
            1+0 n1, 2 n[1-3]                       |    | which of its 3 nodes failed
            1+0 n1, 1+1 n2 n2                      | n2 | job 1 ended there
            1+0 n1 n2                              | n2 | job 1 ended there
            """)
    void aNodeFailureBlamesNoHealthyNode(String runs, String excluded, String words) throws IOException {
        Files.writeString(folder.resolve("job-"), "FailedNode");
        node("n4", "State=IDLE");
        StringBuilder rows = new StringBuilder();
        for (String run : runs.split(", ")) {
            String[] parts = (run + " ").split(" ", -1);
            rows.append(row(parts[0], "NODE_FAIL", parts[1]).replace("\n", parts[2] + ";\n"));
        }
        job("1", rows.toString());
        String out = debug("1").ok().out();
        assertThat(out).containsOnlyOnce(words);
        if (excluded == null) {
            assertThat(out).doesNotContain("--exclude");
        } else {
            assertThat(out).endsWith("--exclude=" + excluded + "\n").doesNotContain("any part");
        }
    }

    @Test
    void aCompletedPartOfAFailedJobIsNoEvidence() throws IOException {
        job("1", row("1+0", "FAILED", "n1"), row("1+1", "COMPLETED", "n2"));
        job("3", row("3+0", "FAILED", "n1"), row("3+1", "COMPLETED", "n2"));
        assertThat(debug("1", "3").ok().out()).contains("Nothing here points at one node.");
    }

    @Test
    void theSameTypoIsNotANodesFault() throws IOException {
        job("1", row("1", "FAILED", "n1").replace("1:0", "127:0"));
        job("2", row("2_1", "FAILED", "n2").replace("1:0", "127:0"));
        Files.writeString(folder.resolve("known-1"), "JobId=1\n   StdErr=/l/1.log\n   StdOut=/l/1.log\n");
        assertThat(debug("1", "2").ok().out()).endsWith("""
                The 2 failed jobs share:
                  User: ada
                  State: FAILED
                  ExitCode: 127:0
                  JobName: train
                  WorkDir: /home/ada
                Job 1 and 1 more: exit code 127 or 255.
                  Before Slurm 25.11, sacct shows these two codes as the same number.
                  A shell gives 127 when a command is not found.
                  255 names no cause: a program gives it with exit(-1), and ssh gives it for any error of its own.
                Logs:
                  1   /l/1.log
                  2_1   not recorded; unless --output named another, /home/ada/slurm-2_1.out

                Nothing here points at one node. To compare, add the ids of such jobs that completed.
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        24.11.5 | 127:0 | 255:0 | 127:0 | exit code 255.
        24.11.5 | 127:0 | 127:0 | 127:0 | exit code 127.
        24.11.5 | 11:0  | 3:0   | 0:11  | exit code 139.
        24.11.5 | 9:0   | 9:0   | 0:9   | exit code 9 or 137.
        24.11.5 | 9:0   | 0:0   | 0:0   | exit code 9 or 137.
        25.11.0 | 9:0   | 0:9   | 0:9   | exit code 9.
        25.11.0 | 0:52  | 0:0   | 0:0   | It failed at its start, most likely because Slurm could not start
        """)
    void readsExitCodesAsTheJobsPageDoes(String version, String exit, String derived, String ofStep, String words)
            throws IOException {
        Files.writeString(folder.resolve("job-"), "DerivedExitCode\nslurm " + version + "\n");
        job(
                "1",
                row("1", "FAILED", "n1").replace("1:0", exit).replace("\n", derived + ";\n"),
                row("1.0", "FAILED", "n1").replace("1:0", ofStep).replace("\n", ";\n"));
        assertThat(debug("1").ok().out()).contains("\nJob 1: " + words);
    }

    @Test
    void aPendingJobsReasonComesFromSqueue() throws IOException {
        job("4", row("4_[1-9]", "PENDING", "None assigned"));
        assertThat(debug("4").ok().out()).contains("  (squeue failed)  ");
        Files.writeString(folder.resolve("queue"), "CLUSTER: beta\n4 ReqNodeNotAvail, Reserved\n5 None\n");
        assertThat(debug("4").ok().out()).contains("  ReqNodeNotAvail, Reserved  09:00");
    }

    @Test
    void aJobCountsOnceHoweverOftenItAppears() throws IOException {
        job("1", row("1+0", "FAILED", "n1"), row("1+1", "FAILED", "n1"), row("1+0", "FAILED", "n1"));
        job("2", row("1+1", "FAILED", "n1"));
        assertThat(debug("1", "2").ok().out()).contains("    1       1  n1\n").doesNotContain("--exclude");
    }

    @Test
    void findsATaskAmongThoseThatNeverStarted() throws IOException {
        job("4", row("4_0", "FAILED", "n1"), row("4_[1-9:2,12%4]", "PENDING", "None assigned"));
        Outcome outcome = debug("4_3", "4_4", "4_12").expect(1);
        assertThat(outcome.out()).contains("4_[1-9:2,12%4]", "It was given no nodes.");
        assertThat(outcome.err().lines()).singleElement().asString().startsWith("Job 4_4: unknown job");
        assertThat(calls()).noneMatch(call -> call.startsWith("scontrol"));
    }

    @Test
    void failuresAreToldApartAndTheOtherJobsAreStillShown() throws IOException {
        job("1", row("1", "FAILED", "broken"));
        job("2", row("2", "FAILED", "n1"));
        Outcome outcome = debug("404", "500", "1", "2").expect(1);
        assertThat(outcome.err())
                .contains("Job 404: unknown job", "no database", "Job 500: sacct failed", "could not expand");
        assertThat(outcome.out()).contains("n1   State: IDLE").doesNotContain("given no nodes");
    }

    @Test
    void aFailedLookupIsNotAMissingComment() throws IOException {
        job("1", row("1", "FAILED", "retired"));
        assertThat(debug("1").expect(1).out())
                .contains("retired   lookup failed: Node retired not found")
                .doesNotContain("Comment");
    }

    @Test
    void aJobsNameStaysInItsCell() throws IOException {
        String name = "\n9|x|FAILED $(touch ran) \u001b[2J\u001f" + "n".repeat(300) + "é";
        job("1", row("1", "FAILED", "n1").replace("train", name), row("1.0", "FAILED", "n1"));
        assertThat(debug("1").ok().out())
                .contains("\\n9|x|FAILED $(touch ran) ?[2J?" + "n".repeat(300), "1      4G      12K     cpu=4      n1")
                .doesNotContain(" ".repeat(20));
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void argumentsReplaceTheIdsAndAreChecked() throws IOException {
        job("2", row("2", "FAILED", "n1"));
        debug("--cluster", "beta", "1").expect(1);
        assertThat(runScript("2,2").ok().out()).containsOnlyOnce("== Job").contains("== Job 2 on beta ==");
        assertThat(calls())
                .filteredOn(call -> !call.contains("hostnames") && !call.matches("sacct --(helpformat|version)"))
                .allMatch(call -> call.contains("--clusters=beta"));
        for (String bad : List.of("0", "*", "$(id)", "4294967296", "")) {
            assertThat(runScript(bad).expect(2).out()).isEmpty();
        }
    }

    @Test
    void idsComeFromArgumentsOrStandardInput() {
        String script = corehours("debug-script", "1,2_4", "3+1 1").ok().out();
        assertThat(script.lines().filter(line -> line.startsWith("JOBIDS="))).containsExactly("JOBIDS=\"1 2_4 3+1\"");
        assertThat(cli().reading(" 1,\r\n2_4\t3+1\n").run("debug-script").ok().out())
                .isEqualTo(script);
        assertThat(corehours("debug-script").expect(2).err()).contains("no job ids");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "x", "1.batch", "1_", "1_[1-3]", "1+1_2", "4294967294", "$(id)", "1\"", "１"})
    void anythingElseIsRefused(String id) {
        assertThat(corehours("debug-script", "1", id).expect(2).err()).contains('"' + id + "\" is not a job id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "all", "a,b", "-1", "$(id)", "a\"b", "a\nb"})
    void aClusterIsOneName(String name) {
        assertThat(corehours("debug-script", "--cluster=" + name, "1").expect(2).err())
                .contains("--cluster must be");
    }

    @Test
    void outputGoesThroughALinkButNotIntoAMissingFolder() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real"));
        assertThat(corehours("debug-script", "1", "--output", link).ok().out()).isEmpty();
        assertThat(link).isSymbolicLink().isExecutable();
        for (Path bad : List.of(folder, folder.resolve("no/file"))) {
            assertThat(corehours("debug-script", "1", "--output", bad).expect(2).err())
                    .contains("--output " + bad);
        }
    }

    private Outcome debug(Object... args) {
        corehours("debug-script", args, "--output", folder.resolve("debug.sh")).ok();
        return runScript();
    }

    private Outcome runScript(Object... args) {
        var environment = Map.of("PATH", folder + ":/usr/bin:/bin", "LC_ALL", "C.UTF-8");
        return Programs.run(environment, "env", "-C", folder, "./debug.sh", args);
    }

    private List<String> calls() throws IOException {
        return Files.readAllLines(folder.resolve("calls"));
    }

    private static String row(String id, String state, String nodes) {
        return id + ";ada;" + state + ";1:0;None;09:00;10:00;01:00:00;train;4G;12K;cpu=4;" + nodes + ";"
                + id.split("\\D")[0] + ";/home/ada;\n";
    }

    /** In Latin-1, since Slurm passes on whatever bytes a name has. */
    private void job(String id, String... rows) throws IOException {
        Files.writeString(folder.resolve("job-" + id), String.join("", rows), ISO_8859_1);
    }

    private void node(String name, String facts) throws IOException {
        Files.writeString(folder.resolve("node-" + name), "NodeName=" + name + " Arch=x86_64\n   " + facts + "\n\n");
    }
}
