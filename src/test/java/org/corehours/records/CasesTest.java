package org.corehours.records;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The exports in src/test/resources/cases, against the answers in its README. */
class CasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases");

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "princeton, 32, 7240, 562",
        "header, 32, 7240, 562",
        "iso-times, 32, 7240, 562",
        "trailing-pipe, 32, 7240, 562",
        "delimiter, 32, 7246, 562",
        "unit-separator, 32, 7246, 562",
        "all-columns, 32, 7258, 582",
        "steps, 33, 7380, 582"
    })
    void forms(String form, int runs, long cpuSeconds, long gpuSeconds) {
        report("UTC", "2026-12-01", "2026-12-31", "forms/" + form + ".txt").ok();
        assertTotals(runs, cpuSeconds, gpuSeconds);
    }

    @Test
    void allFormsTogetherCountEachRunOnceAtItsLongest() {
        String[] files = Stream.of("steps", "princeton", "iso-times", "delimiter", "all-columns", "trailing-pipe")
                .map(form -> "forms/" + form + ".txt")
                .toArray(String[]::new);
        report("UTC", "2026-12-01", "2026-12-31", files).ok();
        // The running job's 6 CPUs have had one more second in all-columns.txt than in steps.txt.
        assertTotals(33, 7380 + 6, 582);
    }

    @Test
    void fixedWidthIsRefused() {
        assertThat(report("UTC", "2026-12-01", "2026-12-31", "forms/fixed-width.txt")
                        .expect(2)
                        .err())
                .contains("fixed-width output", "sacct -a -L -D -P");
    }

    static Stream<Named<Map<String, String>>> oddities() throws IOException {
        List<String[]> rows = rows("oddities/expected.tsv", "\t");
        String[] headings = rows.get(0);
        return rows.stream()
                .skip(1)
                .map(row -> Named.of(
                        row[0], IntStream.range(0, row.length).boxed().collect(toMap(i -> headings[i], i -> row[i]))));
    }

    @ParameterizedTest
    @MethodSource
    void oddities(Map<String, String> answer) {
        String file = "oddities/" + answer.remove("case") + ".psv";
        report(answer.remove("timezone"), answer.remove("start"), answer.remove("end"), file)
                .ok();
        assertThat(site.usage()).hasSize(1);
        assertThat(site.usage().get(0)).containsAllEntriesOf(answer);
    }

    @ParameterizedTest
    @CsvSource({"sacct-T, false", "sacct, true", "sacct-iso, true", "sacct-steps, true"})
    void agreesWithSreport(String export, boolean proRata) throws IOException {
        Map<String, Long> expected = new TreeMap<>();
        rows("sreport/sreport.txt", "\\|").stream()
                .skip(1)
                .filter(row -> !row[2].isEmpty())
                .forEach(row -> expected.merge(row[0] + " " + row[2] + " " + row[3], Long.valueOf(row[4]), Long::sum));
        if (proRata) {
            expected.put("alpha labcho cpu", 37_876_180L);
        }
        report("UTC", "2026-06-01", "2026-06-30", "sreport/" + export + ".txt").ok();
        Map<String, Long> found = new TreeMap<>();
        for (Map<String, String> row : site.usage()) {
            String who = row.get("cluster") + " " + row.get("netid");
            found.merge(who + " cpu", Long.valueOf(row.get("cpu-seconds")), Long::sum);
            found.merge(who + " gres/gpu", Long.valueOf(row.get("gpu-seconds")), Long::sum);
        }
        assertThat(found).isEqualTo(expected);
    }

    private void assertTotals(int runs, long cpuSeconds, long gpuSeconds) {
        assertThat(site.summary().at("/records/counted").asInt()).isEqualTo(runs);
        assertThat(site.summary().at("/records/rejected").asInt()).isZero();
        assertThat(site.summary().get("cpu-seconds").asLong()).isEqualTo(cpuSeconds);
        assertThat(site.summary().get("gpu-seconds").asLong()).isEqualTo(gpuSeconds);
    }

    private static List<String[]> rows(String file, String delimiter) throws IOException {
        return Files.readAllLines(CASES.resolve(file)).stream()
                .map(line -> line.split(delimiter, -1))
                .toList();
    }

    private Outcome report(String zone, String first, String last, String... files) {
        return corehours(
                List.of("report", "users", "--basepath", site.folder(), "--out", site.file("out")),
                List.of("--timezone", zone, "--start", first, "--end", last),
                Stream.of(files).map(file -> "--input=" + CASES.resolve(file)).toList());
    }
}
