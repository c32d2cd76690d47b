package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.corehours.platform.Disk;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** November is stored, and then a file of the store is damaged or deleted. */
class DamagedStoreTest extends WithDailySite {
    private static final String TENTH = "archive/runs/2024-11-10.csv.gz";
    private static final String INDEX = "archive/runs/index.json";

    @BeforeEach
    void storeNovember() {
        report("12-01", "--archive").ok();
    }

    private void spoil(String name, String problem) {
        if (problem.equals("is gone")) {
            Disk.delete(files.file(name));
        } else {
            files.write(name, "{\"files\":");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"is gone", "is not as corehours wrote it"})
    void aDayThatSlurmStillHasIsFetchedAgainByAnyCommand(String problem) {
        spoil(TENTH, problem);
        slurm.forgetCalls();
        assertThat(watch("12-02").ok().err()).contains(TENTH + " " + problem, "its runs are taken from the input");
        assertThat(slurm.daysListed()).containsExactly("2024-11-10 to 2024-11-10", "2024-11-25 to 2024-12-02");

        slurm.purgeEndedBefore(day("11-20"));
        assertThat(close("12-03").ok().err()).doesNotContain(TENTH);
        assertThat(centre.billed("ada")).isEqualTo("30.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"is gone", "is not as corehours wrote it"})
    void aPurgedDayIsMissingUntilItsFileIsRestored(String problem) {
        byte[] backup = Disk.contents(files.file(TENTH)).orElseThrow();
        spoil(TENTH, problem);
        slurm.purgeEndedBefore(day("11-20"));

        assertThat(report("12-02", "--email").ok().err())
                .contains(TENTH + " " + problem, "2024-11-10 to 2024-11-10 count as missing");
        assertThat(lastMailTo("grace")).contains("at least 2,900 CPU-hours");
        assertThat(close("12-02").expect(3).err()).contains("safeguard gap", "a file of the store is damaged");

        files.write(TENTH, backup);
        close("12-02").ok();
        assertThat(centre.billed("ada")).isEqualTo("30.00");
    }

    @Test
    void theCommandInTheWarningGivesAPurgedDayUp() {
        spoil(TENTH, "is gone");
        slurm.purgeEndedBefore(day("11-20"));
        String command =
                report("12-02").ok().err().replaceFirst("(?s).*give those runs up with: corehours ([^\\n]*).*", "$1");
        centre.run(day("12-02"), List.of(command.split(" "))).ok();

        assertThat(report("12-02").ok().err()).doesNotContain(TENTH);
        assertThat(cpuHours()).isEqualTo(2900);
    }

    @ParameterizedTest
    @CsvSource({"is gone, 10-01", "is not as corehours wrote it, 11-20"})
    void anIndexIsNamedAndMadeAgain(String problem, String firstDayKept) {
        spoil(INDEX, problem);
        slurm.purgeEndedBefore(day(firstDayKept));

        assertThat(report("12-02", "--email").ok().err()).contains(INDEX + " " + problem);
        assertThat(lastMailTo("grace"))
                .contains("3,000 CPU-hours 30 jobs", "Oct 2024 3,100")
                .doesNotContain("at least");
        assertThat(report("12-03").ok().err()).doesNotContain(INDEX);
    }

    @Test
    void aStoreThatIsGoneAfterAPurgeGivesNoLowerFigureSilently() {
        Disk.delete(files.file("archive/runs"));
        slurm.purgeEndedBefore(day("11-20"));

        assertThat(close("12-02").expect(3).err()).contains(INDEX + " is gone", "safeguard gap");
    }
}
