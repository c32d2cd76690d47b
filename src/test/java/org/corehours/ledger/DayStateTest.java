package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** September is archived first, and then October and November are read. The cluster birch is the one in question. */
class DayStateTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # The case                                 | September                              | forced | October and November                                        | forced | day   | state
            the input has runs                         |                                        |        | birch 10-01..11-30                                          |        | 10-10 | RECORDED
            the input has a short idle stretch         |                                        |        | birch 10-01..10-09; birch 10-13..11-30                      |        | 10-10 | RECORDED
            the history has runs                       | birch 09-01..09-30                     |        | birch 10-01..11-30                                          |        | 09-10 | RECORDED
            nothing was archived                       |                                        |        | birch 10-01..11-30                                          |        | 09-10 | MISSING
            the day is after the period                |                                        |        | birch 10-01..12-31                                          |        | 12-01 | MISSING
            the whole input has a gap                  |                                        |        | birch 10-01..10-09; birch 10-20..11-30                      |        | 10-15 | MISSING
            the history has a gap                      | birch 09-01..09-09; birch 09-20..09-30 |        | birch 10-01..11-30                                          |        | 09-15 | MISSING
            a shutdown is accepted now                 |                                        |        | birch 10-01..10-09; birch 10-20..11-30                      | gap    | 10-15 | NOT_IN_SERVICE
            a shutdown was accepted before             | birch 09-01..09-09; birch 09-20..09-30 | gap    | birch 10-01..11-30                                          |        | 09-15 | NOT_IN_SERVICE
            a forgotten month is forced through        |                                        |        | birch 11-01..11-30                                          | gap    | 10-15 | MISSING
            one busy cluster has a gap                 |                                        |        | alder 10-01..11-30; birch 10-01..10-09; birch 11-01..11-30  |        | 10-20 | MISSING
            the long outage of one cluster is accepted |                                        |        | alder 10-01..11-30; birch 10-01..10-09; birch 11-01..11-30  | gap    | 10-20 | NOT_IN_SERVICE
            an outage says nothing about earlier days  | alder 09-01..09-30                     |        | alder 10-01..11-30; birch 10-01..10-09; birch 11-01..11-30  | gap    | 09-10 | MISSING
            a quiet cluster is not in the history      | alder 09-01..09-30                     |        | alder 10-01..11-30; birch 10-05                             |        | 09-10 | RECORDED
            a quiet cluster is not in the input        | alder 09-01..09-30; birch 09-05        |        | alder 10-01..11-30                                          |        | 10-10 | RECORDED
            a quiet cluster, and nothing on record     |                                        |        | alder 10-01..11-30; birch 10-05                             |        | 09-10 | MISSING
            a busy cluster is not in the history       | alder 09-01..09-30                     |        | alder 10-01..11-30; birch 10-01..11-30                      |        | 09-10 | MISSING
            a busy cluster is not in the input         | alder 09-01..09-30; birch 09-01..09-30 |        | alder 10-01..11-30                                          |        | 10-10 | MISSING
            a new cluster is not accepted yet          | alder 09-01..09-30                     |        | alder 10-01..11-30; birch 10-20..11-30                      |        | 09-10 | MISSING
            a new cluster, in its accepted gap         | alder 09-01..09-30                     |        | alder 10-01..11-30; birch 10-20..11-30                      | gap    | 10-10 | NOT_IN_SERVICE
            a new cluster, before its accepted gap     | alder 09-01..09-30                     |        | alder 10-01..11-30; birch 10-20..11-30                      | gap    | 09-10 | NOT_IN_SERVICE
            a new cluster, on its first day            | alder 09-01..09-30                     |        | alder 10-01..11-30; birch 10-20..11-30                      | gap    | 10-20 | RECORDED
            a retired cluster, after its accepted gap  | alder 09-01..09-30; birch 09-01..09-20 | gap    | alder 10-01..11-30                                          |        | 11-10 | NOT_IN_SERVICE
            a busy cluster was seen idle at first      | alder 09-01..09-30; birch 09-30        |        | alder 10-01..11-30; birch 10-01..11-30                      |        | 08-10 | NOT_IN_SERVICE
            a retired cluster comes back               | alder 09-01..09-30; birch 09-01..09-20 | gap    | alder 10-01..11-30; birch 10-01..11-30                      |        | 11-10 | RECORDED
            """)
    void eachDayHasOneState(
            String name,
            String september,
            String forcedThen,
            String autumn,
            String forcedNow,
            String day,
            DayState state) {
        Ledger ledger = new Books()
                .archive("09-01..09-30", Objects.toString(september, ""), Objects.toString(forcedThen, ""))
                .read("10-01..11-30", autumn, Objects.toString(forcedNow, ""));

        assertThat(ledger.state("birch", Books.days(day).first())).isEqualTo(state);
    }

    @Test
    void daysThatAreStillToComeAreMissingAndNoGap() {
        Ledger ledger = new Books().today("11-20").read("11-01..11-30", "birch 11-01..11-19");

        assertThat(ledger.state("birch", LocalDate.of(2024, 11, 21))).isEqualTo(DayState.MISSING);
        assertThat(ledger.days().newGaps()).isEmpty();
    }
}
