package org.corehours.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import org.corehours.platform.Disk;
import org.corehours.testing.Job;
import org.corehours.testing.Site;

/** What must hold for any export, through the command line. The period holds New York's clock change. */
class FiguresPropertiesTest {
    private static final LocalDate FIRST = LocalDate.of(2026, 10, 20);
    private static final LocalDate LAST = LocalDate.of(2026, 11, 20);
    private static final long START = FIRST.atStartOfDay(ZoneOffset.UTC).toEpochSecond();
    private static final long DAY = 86_400;
    private static final String HEADER =
            "User|Partition|Submit|Start|End|ElapsedRaw|Suspended|NCPUS|AllocTRES|State|AdminComment|JobID\n";

    private final Site site = new Site(Disk.temporaryFolder());

    @AfterTry
    void tidy() {
        Disk.delete(site.folder());
    }

    /** Runs that cross the edges, and were suspended or resized. One run spans all days, so that no period is empty. */
    @Provide
    Arbitrary<List<String>> runs() {
        return Combinators.combine(
                        Arbitraries.of("ada", "bob", "cho"),
                        Arbitraries.longs().between(-10 * DAY, 40 * DAY),
                        Arbitraries.longs().between(0, 20 * DAY),
                        Arbitraries.of(0, 0, 7, 3599),
                        Arbitraries.of(0, 0, 0, 500),
                        Arbitraries.integers().between(1, 977),
                        Arbitraries.of(0, 0, 1, 3),
                        Arbitraries.doubles().between(0, 1))
                .as(FiguresPropertiesTest::run)
                .list()
                .ofMinSize(20)
                .ofMaxSize(120)
                .map(runs -> {
                    var numbered = new ArrayList<>(List.of(run("ada", -DAY, 40 * DAY, 0, 0, 1, 0, 0.5) + "1\n"));
                    runs.forEach(run -> numbered.add(run + (numbered.size() + 1) + "\n"));
                    return numbered;
                });
    }

    private static String run(
            String user, long offset, long elapsed, int suspended, int resizedAfter, int cpus, int gpus, double busy) {
        long start = START + offset;
        String summary = Job.jobstats("{\"nodes\":{\"n\":{\"cpus\":" + cpus + ",\"total_time\":" + busy * cpus * elapsed
                + ",\"total_memory\":9e12,\"used_memory\":" + busy * 2e12 + ",\"gpu_utilization\":{\"0\":" + busy * 50
                + "}}}}");
        return Stream.of(
                        user,
                        gpus > 0 ? "gpu" : "cpu",
                        start + resizedAfter,
                        start,
                        start + elapsed + suspended,
                        elapsed,
                        "%02d:%02d".formatted(suspended / 60, suspended % 60),
                        cpus,
                        "cpu=" + cpus + ",gres/gpu=" + gpus,
                        busy < 0.3 ? "FAILED" : "COMPLETED",
                        summary,
                        "")
                .map(Object::toString)
                .collect(Collectors.joining("|"));
    }

    @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
    void consecutivePeriodsAddUpToTheWhole(@ForAll("runs") List<String> runs, @ForAll @IntRange(max = 30) int cut) {
        Map<String, Long> parts = seconds(runs, FIRST, FIRST.plusDays(cut));
        seconds(runs, FIRST.plusDays(cut + 1), LAST).forEach((key, amount) -> parts.merge(key, amount, Long::sum));
        assertThat(parts).isEqualTo(seconds(runs, FIRST, LAST));
    }

    @Property(tries = 8, seed = "2", shrinking = ShrinkingMode.OFF)
    void theOrderOfTheRunsChangesNothing(@ForAll("runs") List<String> runs, @ForAll Random random) {
        var shuffled = new ArrayList<>(runs);
        Collections.shuffle(shuffled, random);
        assertThat(everything(shuffled)).isEqualTo(everything(runs));
    }

    @Property(tries = 8, seed = "3", shrinking = ShrinkingMode.OFF)
    void theChunkSizeChangesNothing(@ForAll("runs") List<String> runs, @ForAll @IntRange(min = 1, max = 40) int size) {
        assertThat(everything(runs, "--chunk-records", size)).isEqualTo(everything(runs));
    }

    @Property(tries = 8, seed = "4", shrinking = ShrinkingMode.OFF)
    void givingAFileTwiceChangesNothing(@ForAll("runs") List<String> runs) {
        String once = everything(runs);
        int counted = records("counted");
        assertThat(everything(runs, "--input", site.file("jobs.psv"), "--chunk-records", 25))
                .isEqualTo(once);
        assertThat(records("counted")).isEqualTo(counted);
        assertThat(records("duplicate")).isBetween(counted, runs.size());
        assertThat(records("duplicate") + records("outside-period")).isEqualTo(2 * runs.size() - counted);
    }

    private int records(String outcome) {
        return site.summary().at("/records/" + outcome).asInt();
    }

    private Map<String, Long> seconds(List<String> runs, LocalDate first, LocalDate last) {
        report(runs, first, last);
        Map<String, Long> seconds = new HashMap<>();
        site.usage()
                .forEach(row -> Stream.of("cpu-seconds", "gpu-seconds")
                        .forEach(column -> seconds.put(
                                row.get("netid") + row.get("partition") + column, Long.valueOf(row.get(column)))));
        return seconds;
    }

    /** The table, and a report with its findings. */
    private String everything(List<String> runs, Object... options) {
        report(runs, FIRST, LAST, options);
        return site.read("out/usage.csv") + site.read("out/reports/ada.txt");
    }

    private void report(List<String> runs, LocalDate first, LocalDate last, Object... options) {
        site.write("jobs.psv", HEADER + String.join("", runs))
                .report("users", "--timezone=America/New_York", "--start", first, "--end", last, "--quiet", options)
                .ok();
    }
}
