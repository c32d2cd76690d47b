package org.corehours.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.corehours.platform.Database;
import org.corehours.testing.Job;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

class StepCountsTest extends WithMailingSite {
    private List<String> counts(Outcome outcome) {
        return outcome.err()
                .lines()
                .filter(line -> line.startsWith("step "))
                .map(line -> line.substring(5))
                .toList();
    }

    @Test
    void verbosePrintsWhatEachStepReadAndWrote() {
        Job twice = MailingSite.allYear("u01");
        List<Job> jobs =
                new ArrayList<>(List.of(twice, twice, MailingSite.allYear("u02").with("State", "FAILED")));
        jobs.add(Job.of("u03", "2023-01-01"));
        IntStream.range(0, 2496)
                .forEach(n -> jobs.add(Job.of("u03", "2024-11-20").with("Partition", "p" + n % 2)));
        site.set("mail.admins", "[staff@example.edu]")
                .set("mail.admin-copies", 0)
                .files()
                .jobs(jobs);

        Outcome outcome = site.run(
                "report",
                "sponsors",
                "--email",
                "--verbose",
                "--chunk-records",
                100,
                "--out",
                site.files().file("out"));

        // The stand-in for sacct gives all 2,500 records for the period, for the year before, and for the ids of
        // the long jobs.
        // The year before has only parts of long jobs, so only the two halves of November get sponsors.
        assertThat(counts(outcome.ok()))
                .containsExactly(
                        "fetch: read 2, wrote 2",
                        "import: read 50, wrote 50 (blocks, which hold 5000 records)",
                        "fetch-steps: read 5000, wrote 1",
                        "import-steps: read 25, wrote 25 (blocks, which hold 2500 records)",
                        "validate: read 7500, wrote 2498",
                        "add-up: read 2498, wrote 4",
                        "join: read 4, wrote 4",
                        "figures: read 4, wrote 3",
                        "guard: read 4, wrote 0",
                        "store: read 2, wrote 2",
                        "archive: read 4, wrote 4",
                        "put-in-place: read 4, wrote 4",
                        "debug-scripts: read 1, wrote 2",
                        "sbatch-templates: read 6, wrote 12",
                        "render: read 3, wrote 3",
                        "seal: read 0, wrote 1",
                        "send: read 3, wrote 3",
                        "conclude: read 1, wrote 1");
    }

    @Test
    void aResumedMailingOnlySends() {
        emailWhileServerIsDown();
        assertThat(counts(site.email("--verbose").ok()))
                .containsExactly("send: read 3, wrote 3", "conclude: read 0, wrote 0");
    }

    @Test
    void theCountsAreForVerboseAlone() {
        assertThat(counts(site.email().ok())).isEmpty();
    }

    @Test
    void theJobHasNamedParameters() {
        site.email().ok();
        Map<String, String> parameters = new TreeMap<>();
        try (Database database = Database.open(site.files().file("state"))) {
            database.sql()
                    .sql(
                            "SELECT parameter_name, parameter_value FROM batch_job_execution_params WHERE job_execution_id = (SELECT MIN(job_execution_id) FROM batch_job_execution)")
                    .query((row, number) -> Map.entry(row.getString(1), row.getString(2)))
                    .list()
                    .forEach(entry -> parameters.put(entry.getKey(), entry.getValue()));
        }

        assertThat(parameters)
                .isEqualTo(Map.of(
                        "type",
                        "sponsors",
                        "start",
                        "2024-11-01",
                        "end",
                        "2024-11-30",
                        "mode",
                        "email",
                        "revision",
                        "1"));
    }
}
