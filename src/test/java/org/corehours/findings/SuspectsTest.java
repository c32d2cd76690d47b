package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.corehours.usage.CountedRun;
import org.junit.jupiter.api.Test;

/**
 * The test for suspects has been tried only on invented months. These results are for {@link InventedMonth}, with the seeds
 * from 1000 upwards. The tests below use fewer months.
 *
 * <pre>
 * Share of its jobs that the bad node kills   Months   Bad node found   Healthy node named
 * no bad node                                    500                                     4
 * 30%                                            100               91                    1
 * 60%                                            100              100                    0
 * 90%                                            100              100                    0
 * </pre>
 */
class SuspectsTest {
    private static final long NOON = Instant.parse("2026-11-10T12:00:00Z").getEpochSecond();

    private static List<String> suspects(List<CountedRun> runs, int mostRuns) {
        return InventedMonth.figures(runs, mostRuns).rows().stream()
                .filter(NodeRow::suspect)
                .map(NodeRow::node)
                .toList();
    }

    /** Each letter is one task of an array, on the nodes c0, c1 and so on: F failed, and C completed. */
    private static List<CountedRun> array(String user, int id, String... tasksOnNodes) {
        List<CountedRun> runs = new ArrayList<>();
        for (int node = 0; node < tasksOnNodes.length; node++) {
            for (char outcome : tasksOnNodes[node].toCharArray()) {
                runs.add(InventedMonth.run(
                        user, id + "_" + runs.size(), "c" + node, NOON, NOON + runs.size(), outcome == 'F'));
            }
        }
        return runs;
    }

    @SafeVarargs
    private static NodeRow firstNode(List<CountedRun>... batches) {
        List<CountedRun> runs = new ArrayList<>();
        for (List<CountedRun> batch : batches) {
            runs.addAll(batch);
        }
        return InventedMonth.figures(runs, Trials.MOST_RUNS).rows().get(0);
    }

    @Test
    void noNodeIsBlamedInFiftyHealthyMonthsWithBrokenArrays() {
        for (int seed = 0; seed < 50; seed++) {
            assertThat(suspects(InventedMonth.runs(seed, 0), Trials.MOST_RUNS))
                    .as("month %d", seed)
                    .isEmpty();
        }
    }

    @Test
    void aNodeThatKillsSixInTenJobsIsFoundInNineOfTenMonths() {
        List<String> named = IntStream.range(100, 150)
                .mapToObj(seed -> suspects(InventedMonth.runs(seed, 0.6), Trials.MOST_RUNS))
                .flatMap(List::stream)
                .toList();
        assertThat(named).containsOnly(InventedMonth.BAD_NODE).hasSizeGreaterThanOrEqualTo(45);
    }

    @Test
    void aSampleFindsTheNodeAndDoesNotDependOnTheOrderOfTheRuns() {
        List<CountedRun> runs = InventedMonth.runs(7, 0.9);
        NodeFigures inOrder = InventedMonth.figures(runs, 12_000);
        Collections.shuffle(runs, new Random(1));
        assertThat(InventedMonth.figures(runs, 12_000)).isEqualTo(inOrder);
        assertThat(inOrder.sampled()).isTrue();
        assertThat(inOrder.named()).extracting(NodeRow::node).containsExactly(InventedMonth.BAD_NODE);
    }

    @Test
    void theSampleKeepsEveryRunOfALightUser() {
        Trials trials = new Trials(1000);
        Random random = new Random(1);
        for (int run = 0; run < 100_000; run++) {
            trials.add(random.nextLong(), run % 1000 == 0 ? 1 : 0, 0, NOON, false, run);
        }
        trials.prune();
        assertThat(trials.size()).isBetween(900, 1100);
        assertThat(IntStream.range(0, trials.size()).filter(run -> trials.owner(run) == 1))
                .hasSize(100);
    }

    @Test
    void fewerThanThreeUsersNeverBlameANode() {
        String good = "C".repeat(2000);
        String bad = "F".repeat(20);
        assertThat(firstNode(array("ada", 1, bad, good), array("Ada", 2, bad, good), array("bob", 3, bad, good)))
                .extracting(NodeRow::usersTested, NodeRow::usersFailed, NodeRow::suspect)
                .containsExactly(2, 2, false);
        NodeRow three = firstNode(array("ada", 1, bad, good), array("bob", 2, bad, good), array("cy", 3, bad, good));
        assertThat(three.suspect()).isTrue();
        assertThat(three.jobs()).extracting(FailedJob::id).containsExactly("1_0", "2_0", "3_0");
    }

    @Test
    void theVoteIsTheFirstRunOfTheBatchWithTheMostRunsElsewhere() {
        NodeRow row = firstNode(array("ada", 1, "FFFFFFFF", "CC"), array("ada", 2, "CF", "CCC"));
        assertThat(row)
                .extracting(NodeRow::usersTested, NodeRow::usersFailed, NodeRow::usersExpected)
                .containsExactly(1, 0, 0.2);
    }

    @Test
    void aBatchWithOneNodeOrOneOutcomeHasNoVote() {
        assertThat(firstNode(array("ada", 1, "FC"), array("bob", 2, "F", "FF"), array("cy", 3, "C", "CC"))
                        .usersTested())
                .isZero();
    }

    @Test
    void jobsThatWereSubmittedHoursApartAreNotCompared() {
        CountedRun failed = InventedMonth.run("ada", "1", "c0", NOON, NOON, true);
        assertThat(firstNode(List.of(failed, InventedMonth.run("ada", "2", "c1", NOON + 60, NOON + 60, false)))
                        .usersTested())
                .isOne();
        assertThat(firstNode(List.of(failed, InventedMonth.run("ada", "2", "c1", NOON + 7200, NOON + 7200, false)))
                        .usersTested())
                .isZero();
    }

    @Test
    void theTailIsExact() {
        // 0.1 x 0.2 + 0.1 x 0.5 + 0.2 x 0.5 - 2 x 0.1 x 0.2 x 0.5
        assertThat(Votes.tail(new double[] {0.1, 0.2, 0.5}, 2)).isCloseTo(0.15, within(1e-15));
        assertThat(Votes.tail(new double[] {1e-9, 1e-9, 1e-9}, 3)).isCloseTo(1e-27, within(1e-40));
    }

    @Test
    void jobIdsSurvivePacking() {
        assertThat(List.of("7", "7_0", "4294967293_4000000", "12+1"))
                .allSatisfy(
                        id -> assertThat(Batches.unpacked(Batches.packed(id))).isEqualTo(id));
        assertThat(List.of("", "7_", "_7", "7_[1-3]", "7_1+2", "7.batch", "12345678901", "7_123456789"))
                .allSatisfy(text -> assertThat(Batches.packed(text)).isZero());
    }

    @Test
    void tooManyNodeNamesGiveAWarningAndNoClaim() {
        NodeCollector collector = new NodeCollector(InventedMonth.RULES);
        for (int job = 0; job <= NodeCollector.MOST_NODES; job++) {
            collector.add(InventedMonth.run("ada", "1_" + job, "cloud" + job, NOON, NOON, true));
        }
        collector.finish();
        assertThat(collector.figures()).isEmpty();
        assertThat(collector.warning().orElseThrow()).contains("more than 200000 differently named nodes");
    }
}
