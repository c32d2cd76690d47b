package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c1                   | c1
            c[007]               | c007
            c[001-003,010]       | c001 c002 c003 c010
            c[9-11]              | c9 c10 c11
            c[098-100],login.a_b | c098 c099 c100 login.a_b
            g[1-2]-[01-02]       | g1-01 g1-02 g2-01 g2-02
            r[1-2]ib,[5-6]       | r1ib r2ib 5 6
            """)
    void expandsAsSlurmDoes(String list, String names) {
        assertThat(HostList.expand(list)).containsExactly(names.split(" "));
    }

    @Test
    void expandsSeveralPartsWithSeveralRanges() {
        assertThat(HostList.expand("c[001-004,010],gpu[1-2]-[01-08]"))
                .hasSize(21)
                .contains("c010", "gpu2-08");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "None assigned",
                "c[001-00+",
                "longnodename0+",
                "c[3-1]",
                "c[]",
                "c[1,]",
                "c[[1]]",
                "c1]",
                "c1,",
                ",c1",
                "c[a-b]",
                "c[1-99999999999999999999]",
                "$(id)",
                "<b>",
                "=1"
            })
    void textThatIsNoListHasNoNodes(String text) {
        assertThat(HostList.expand(text)).isEmpty();
        assertThat(HostList.onlyNode(text)).isEmpty();
    }

    @Test
    void stopsAtTheLimit() {
        assertThat(HostList.expand("c[1-65536]")).hasSize(HostList.MOST_NODES);
        assertThat(HostList.expand("c[1-65536],d")).isEmpty();
        assertThat(HostList.expand("c[1-256]-[1-257]")).isEmpty();
        assertThat(HostList.expand("c[1-999999999999]-[1-999999999999]")).isEmpty();
        assertThat(HostList.expand("c".repeat(256))).isEmpty();
    }

    @Test
    void findsTheOnlyNode() {
        assertThat(HostList.onlyNode("c[04]")).contains("c04");
        assertThat(HostList.onlyNode("c[04-05]")).isEmpty();
        assertThat(HostList.onlyNode("c4,c5")).isEmpty();
    }
}
