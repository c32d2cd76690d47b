package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.corehours.mail.Flags;
import org.corehours.mail.Templates;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Renders each kind of advice with everything that can make it longer. */
class FindingLengthTest {
    private static final String LINE = "#SBATCH --nodes=1";
    private static final Set<Fix.Advice> WITH_LINES = EnumSet.of(
            Fix.Advice.FEWER_GPUS,
            Fix.Advice.FEWER_CPUS,
            Fix.Advice.FEWER_THREADS,
            Fix.Advice.FEWER_TASKS,
            Fix.Advice.LESS_MEMORY,
            Fix.Advice.SHORTER_LIMIT);

    private static String rendered(Fix.Advice advice) {
        Map<String, Boolean> kind = new HashMap<>(Flags.of(Finding.Kind.IDLE_CPUS));
        List.of("failed-jobs", "timeouts", "stopped-early").forEach(name -> kind.put(name, false));
        FindingView view = new FindingView(
                "",
                kind,
                5,
                false,
                "1,000",
                "",
                "",
                false,
                0,
                false,
                false,
                List.of(new FindingView.Job("7", "alder", "100", "1 GB", "9 GB")),
                Flags.of(advice),
                2,
                "16",
                true,
                true,
                List.of(),
                WITH_LINES.contains(advice),
                WITH_LINES.contains(advice) ? List.of(LINE) : List.of(),
                List.of(Flags.of(Fix.Topic.NODES)),
                List.of(),
                "--cluster alder 7",
                "https://example.edu/help",
                null);
        return Templates.builtIn()
                .render(
                        "findings.txt",
                        Map.of(
                                "findings",
                                new FindingsView(List.of(view), 0, false),
                                "isGroup",
                                false,
                                "siteCommand",
                                "corehours"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void atMost40WordsFollowTheLinesOrTheEvidence(Fix.Advice advice) {
        String text = StringUtils.normalizeSpace(rendered(advice));
        // Without lines, the first sentence of the advice is evidence too.
        String rest = WITH_LINES.contains(advice)
                ? StringUtils.substringAfter(text, LINE)
                : StringUtils.substringAfter(StringUtils.substringAfter(text, "(100 CPU-hours). "), ". ");

        assertThat(rest).endsWith("corehours jobs --cluster alder 7 Help: https://example.edu/help");
        assertThat(StringUtils.split(rest)).hasSizeLessThanOrEqualTo(40);
    }

    @ParameterizedTest
    @CsvSource({
        "FEWER_GPUS, --ntasks-per-gpu",
        "FEWER_GPUS, --cpus-per-gpu",
        "FEWER_GPUS, other --gres items",
        "FEWER_CPUS, 'mpirun or mpiexec, skip these lines'",
        "FEWER_THREADS, Lower any number of threads",
        "FEWER_TASKS, only if the program can run with fewer tasks",
        "LESS_MEMORY, as many tasks as before",
        "SHORTER_LIMIT, Slurm stops a job at its limit"
    })
    void theConditionThatMakesALineHarmlessStaysInTheMail(Fix.Advice advice, String condition) {
        assertThat(StringUtils.normalizeSpace(rendered(advice))).containsSubsequence(LINE, condition);
    }
}
