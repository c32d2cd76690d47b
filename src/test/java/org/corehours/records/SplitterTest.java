package org.corehours.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;

/** Properties of reading whole exports. */
class SplitterTest {
    private static final List<String> HEADINGS = List.of("JobID", "User", "Start", "ElapsedRaw", "NCPUS");
    private static final List<String> SCRAPS = List.of(
            "|",
            "|",
            "\n",
            "\r",
            "\"",
            ",",
            ";",
            ".",
            "-",
            " ",
            "\0",
            "\u00ff",
            "",
            "7",
            "99999999999",
            "None",
            "JS1:",
            "JobID|User|Start|End|NCPUS\n",
            "JobName,JobID,User,Start,End,NCPUS\n");

    record Edit(int place, int removed, String inserted) {}

    @Property(seed = "20261104", tries = 300)
    void aDamagedExportIsRefusedOrAllItsRecordsAreAccountedFor(
            @ForAll("realExports") String export, @ForAll("edits") List<Edit> edits) {
        StringBuilder text = new StringBuilder(export);
        for (Edit edit : edits) {
            int at = edit.place() % (text.length() + 1);
            text.replace(at, Math.min(text.length(), at + edit.removed()), edit.inserted());
        }
        assertRefusedOrAccountedFor(text.toString().getBytes(ISO_8859_1));
    }

    @Property(seed = "20261105", tries = 500)
    void soAreAnyBytes(@ForAll("beginnings") String beginning, @ForAll byte[] bytes) {
        assertRefusedOrAccountedFor(Reading.concat(beginning.getBytes(ISO_8859_1), bytes));
    }

    @Property(seed = "20261106", tries = 500)
    void withoutFreeTextEachLineIsOneRecord(@ForAll("damagedRecords") List<String> lines) {
        Reading reading = Reading.of(String.join("|", HEADINGS) + "\n" + String.join("\n", lines));
        assertThat(reading.statistics().read()).isEqualTo(lines.size());
        assertAddsUp(reading);
    }

    @Property(seed = "20261107", tries = 500)
    void aJobNameNeverChangesAnyonesHoursUnnoticed(
            @ForAll @IntRange(max = 5) int position, @ForAll("jobNames") List<String> names) {
        StringBuilder export = new StringBuilder(line(HEADINGS, position, "JobName"));
        List<String> truth = new ArrayList<>();
        for (String name : names) {
            String id = Integer.toString(100 + truth.size());
            export.append(line(List.of(id, "u" + id, "1794301200", "60", "4"), position, name));
            truth.add("u" + id + " 4x60");
        }
        Reading reading = Reading.of(export.toString());
        assertThat(reading.sizes()).isSubsetOf(truth).doesNotHaveDuplicates();
        assertThat(reading.sizes().size() + reading.rejections().size()).isGreaterThanOrEqualTo(truth.size());
        if (names.stream().noneMatch(name -> name.contains("\n"))) {
            assertThat(reading.sizes()).isEqualTo(truth);
        }
    }

    @Provide
    Arbitrary<String> realExports() throws IOException {
        List<String> exports = new ArrayList<>();
        for (String form : List.of("princeton", "steps", "delimiter", "all-columns", "iso-times")) {
            List<String> lines =
                    Files.readAllLines(Path.of("src/test/resources/cases/forms", form + ".txt"), ISO_8859_1);
            exports.add(String.join("\n", lines.subList(0, 8)));
        }
        exports.add(exports.get(1).replace('|', ','));
        return Arbitraries.of(exports);
    }

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<Integer> places =
                Arbitraries.integers().between(0, 100_000).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(places, Arbitraries.of(0, 0, 1, 3, 40), Arbitraries.of(SCRAPS))
                .as(Edit::new)
                .list()
                .ofMaxSize(15);
    }

    @Provide
    Arbitrary<String> beginnings() {
        return Arbitraries.of("", "\u001f\u008b\b", "\u00ff\u00fe", line(HEADINGS, 1, "JobName"));
    }

    @Provide
    Arbitrary<List<String>> damagedRecords() {
        Arbitrary<String> values = Arbitraries.of("1", "1.0", "ada", "1794301200", "60", "-1", "", "None", "\"", "1|2");
        return values.list()
                .ofMinSize(3)
                .ofMaxSize(5)
                .map(rest -> "1|" + String.join("|", rest))
                .list()
                .ofMaxSize(20);
    }

    /** Without a run of numbers, with which a name could hold a whole forged record. */
    @Provide
    Arbitrary<List<String>> jobNames() {
        return Arbitraries.of("|", "|", "\n", "a", "b c", "\"", "x7", "é")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts))
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    private static String line(List<String> fields, int position, String name) {
        List<String> all = new ArrayList<>(fields);
        all.add(position, name);
        return String.join("|", all) + "\n";
    }

    private static void assertRefusedOrAccountedFor(byte[] export) {
        try {
            assertAddsUp(Reading.of(export));
        } catch (Failure refusal) {
            assertThat(refusal.exitCode()).isEqualTo(ExitCode.BAD_INPUT);
            assertThat(refusal).hasMessageStartingWith("jobs: ");
        }
    }

    private static void assertAddsUp(Reading reading) {
        ReadStatistics statistics = reading.statistics();
        assertThat(Stream.of(RecordOutcome.values())
                        .mapToLong(statistics::count)
                        .sum())
                .isEqualTo(statistics.read());
        assertThat(statistics.count(RecordOutcome.REJECTED))
                .isEqualTo(reading.rejections().size());
        assertThat(statistics.count(RecordOutcome.COUNTED)
                        + statistics.count(RecordOutcome.OUTSIDE_PERIOD)
                        + statistics.count(RecordOutcome.DUPLICATE))
                .isEqualTo(reading.runs().size());
    }
}
