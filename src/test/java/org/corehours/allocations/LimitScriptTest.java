package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitScriptTest extends WithLimitedSite {
    private static final String YEAR = "phys,cpu-hours,1000,2026-11-01,2027-10-31,,";

    private Outcome limits() {
        return Cli.corehours("limits", "--basepath", site.folder());
    }

    private List<String> commands() {
        return Pattern.compile("modify account where name=(\\S+) cluster=(\\S+) set GrpTRESMins=(\\S+)")
                .matcher(limits().ok().out())
                .results()
                .map(found -> found.group(1) + " " + found.group(2) + " " + found.group(3))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            phys,cpu-hours,1000,2026-11-01,2027-10-31,,                                               | phys alder cpu=49000
            science,cpu-hours,1000,2026-11-01,2027-10-31,alder,                                       | science alder cpu=49000
            phys,cpu-hours,200,2026-11-01,2027-01-31,,;phys,cpu-hours,100,2026-12-01,2027-10-31,,     | phys alder cpu=13000
            phys,cpu-hours,1000,2026-11-01,2027-10-31,,;phys,cpu-hours,400,2026-11-01,2027-10-31,alder, | phys alder cpu=13000
            phys,cpu-hours,1000,2025-11-01,2026-10-31,,;phys,cpu-hours,400,2026-11-01,2027-10-31,alder, | phys alder cpu=13000
            """)
    void eachLimitIsTheCounterPlusTheMinutesThatAreLeft(String rows, String command) {
        rows(rows);

        assertThat(commands()).containsExactly(command);
        assertThat(site.file("state")).doesNotExist();
        assertThat(site.file("archive")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"200, 2027-10-31", "1000, 2026-11-30"})
    void withNothingLeftACounterThatDecaysGetsTheLimitZero(int amount, String end) {
        rows("phys,cpu-hours," + amount + ",2026-11-01," + end + ",,");
        assertThat(commands()).containsExactly("phys alder cpu=0");

        slurmSays("config", "7-00:00:00", "00:00:00");
        assertThat(commands()).containsExactly("phys alder cpu=7000");
    }

    @Test
    void aLimitThatStillStopsARenewedAccountIsNamed() {
        rows(YEAR);
        slurmSays("shares", "  phys|||", "  phys||cpu=0|");
        slurmSays("qos", "normal||1.0", "normal||2.0");

        assertThat(limits().ok().err())
                .contains("limit on alder has no minutes left", "UsageFactor", "GrpTRESMins=cpu=-1");
    }

    @ParameterizedTest
    @CsvSource({"49059, 0", "49060, 1"})
    void aChangeOfLessThanAThousandthIsLeftOut(long present, int commands) {
        rows(YEAR);
        slurmSays("shares", "  phys|||", "  phys||cpu=" + present + "|");

        assertThat(commands()).hasSize(commands);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            config;          ,safe;                   '';                                                 lacks AccountingStorageEnforce=safe
            qos;             normal||1.0;             normal||2.0;                                        UsageFactor
            assoc;           ada||normal;             ada||capped;                                        the QOS capped would override it
            partitions;      QoS=N/A;                 QoS=capped;                                         QOS capped of the partition cpu would override it
            allocations.csv; '10-31,,';               '10-31,,normal';                                    cannot be for one QOS
            allocations.csv; cpu-hours;               gpu-hours;                                          AccountingStorageTRES lacks it
            allocations.csv; phys;                    $(reboot);                                          of $(reboot): Slurm has no such account
            allocations.csv; 2026-11-01;              2027-01-01;                                         it has not begun
            allocations.csv; 2026-11-01;              2026-01-01;                                         are not on record
            """)
    void whatSlurmCannotExpressIsAComment(String file, String before, String after, String comment) {
        rows(YEAR);
        slurmSays(file, before, after);

        assertThat(limits().ok().out().lines())
                .allMatch(line -> line.startsWith("#"))
                .anyMatch(line -> line.contains(comment));
    }

    @Test
    void clustersCannotShareALimitAndOneThatDoesNotAnswerFailsTheCommand() {
        rows(YEAR + ";chem,cpu-hours,10,2026-11-01,2027-10-31,,");
        site.write("assoc", site.read("assoc") + "birch|root|||normal\nbirch|phys||root|normal\n");

        Outcome outcome = limits().expect(1);

        assertThat(outcome.out())
                .contains("the clusters alder, birch share it", "name=chem cluster=alder set GrpTRESMins=cpu=600")
                .doesNotContain("name=phys");
        assertThat(outcome.err()).contains("birch: sshare shows nothing");
    }

    @ParameterizedTest
    @CsvSource({
        "1000, 2027-10-31, 1, false",
        "200, 2027-10-31, 1, true",
        "1000, 2027-10-31, 0, true",
        "1000, 2026-11-30, 1, true",
        "1000, 2026-11-15, 1, false"
    })
    void aQuietCommandWarnsIfSlurmStopsNothingOrNotAnAccountThatIsUsedUp(
            int amount, String end, int enforcedRows, boolean warns) {
        rows("phys,cpu-hours," + amount + ",2026-11-01," + end + ",,"
                + ";chem,cpu-hours,10,2026-11-01,2027-10-31,,".repeat(enforcedRows));
        site.write("assoc", site.read("assoc") + "birch|root|||normal\nbirch|phys||root|normal\n");

        assertThat(Cli.corehours("limits", "--quiet", "--basepath", site.folder())
                        .err()
                        .contains("one row for each cluster"))
                .isEqualTo(warns);
    }

    @Test
    void aPartitionThatTheAccountMayNotUseOverridesNothing() {
        rows(YEAR);
        site.write(
                "partitions",
                site.read("partitions")
                        + "PartitionName=own AllowAccounts=chem QoS=capped\nPartitionName=fast AllowAccounts=science QoS=capped\n");

        assertThat(limits().ok().out())
                .contains("cpu=49000", "does not stop the jobs of the QOS capped of the partition fast.");
    }
}
