package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.EndState;
import org.corehours.usage.Hardware;
import org.corehours.usage.NetId;
import org.corehours.usage.Placement;
import org.corehours.usage.Run;
import org.corehours.usage.SharedGpus;
import org.corehours.usage.UsageKey;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoreThreadsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | 2 2 | gone   | 2
            0 | 1 2 | n0     | 1
            0 | 1 2 | n1     | 2
            0 | 1 2 | n[0-1] | 0
            0 | 1 2 | gone   | 0
            1 | 2 2 | n0     | 1
            """)
    void theSettingWinsAndOtherwiseTheRunsOwnNodesDecide(int stated, String ofNodes, String nodeList, int expected) {
        ClusterRules rules = new ClusterRules(Map.of(
                "oak",
                new ClusterRules.Rule(
                        List.of(),
                        Map.of(),
                        List.of(),
                        List.of(),
                        stated == 0 ? Optional.empty() : Optional.of(stated),
                        Hardware.UNKNOWN)));
        String[] threads = ofNodes.split(" ");
        Run run = new Run(
                new UsageKey("oak", "cpu", NetId.of("ada"), ""),
                "oak",
                "1",
                EndState.OTHER,
                0,
                0,
                60,
                60,
                2,
                0,
                1,
                Map.of(),
                0,
                0,
                false,
                "",
                0,
                0,
                SharedGpus.NONE,
                "",
                new Placement(nodeList, "", 0),
                "");
        assertThat(new CoreThreads(
                                rules,
                                cluster -> Map.of("n0", Integer.valueOf(threads[0]), "n1", Integer.valueOf(threads[1])))
                        .of(run))
                .isEqualTo(expected);
    }
}
