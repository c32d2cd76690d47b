package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every hand-typed file: its encodings, its names and its limits. */
class TypedFileTest {
    @TempDir
    Path folder;

    private Path saved(String text, String charset) {
        return new Site(folder)
                .write("a.csv", text.getBytes(Charset.forName(charset)))
                .file("a.csv");
    }

    private List<Sheet.Row> rows(String heading, String lines, Sheet.Size size) {
        return Sheet.read(saved(heading + "\n" + lines, "UTF-8"), List.of(heading), size)
                .rows();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pääbo", "Þórður", "José Peña", "Niccolò", "Šimon Žák", "O’Neill", "Jürgen", "5,00 €", "£"})
    void oneWesternNameIsReadInEveryUsualEncoding(String name) throws IOException {
        for (String text : List.of(
                name,
                "netid,name\r\nab," + name + "\r\n",
                "netid,name\n" + "ann,Ann Smith\n".repeat(8000) + "ab," + name,
                "The cluster is down on the first of the month, and " + name + " is there to answer the questions.")) {
            for (String charset : List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252")) {
                assertThat(TypedFile.read(saved(text, charset))).as(charset).isEqualTo(text);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "李", "Иван", "😀"})
    void theShortestTextsAreRead(String text) throws IOException {
        assertThat(TypedFile.read(saved(text, "UTF-8"))).isEqualTo(text);
    }

    @Test
    void aNulCharacterIsNamedWithItsLine() {
        assertThatThrownBy(() -> rows("fund", "A\nB\0\n", Sheet.Size.SMALL))
                .hasMessageContaining("a.csv:3: a NUL character");
    }

    @Test
    void aNoBreakSpaceDoesNotMakeAnotherName() {
        assertThat(rows("fund", "NSF\u00a012", Sheet.Size.SMALL).get(0).required("fund"))
                .isEqualTo("NSF 12");
    }

    @ParameterizedTest
    @CsvSource({
        "fund, 1E+11",
        "fund, 1e+11",
        "fund, 1.00E+11",
        "account, 1.23457E+11",
        "netid, 1E+11",
        "sponsor, 1E+11",
        "fileset, 2E+12",
        "job, 4.00E+06",
        "uid, 1.23E+09"
    })
    void aRoundedNameIsRefused(String heading, String cell) {
        assertThatThrownBy(() -> rows(heading, cell, Sheet.Size.SMALL))
                .hasMessageContainingAll("a.csv:2: the " + heading, "a spreadsheet has rounded");
    }

    @ParameterizedTest
    @CsvSource({"fund, 1E11", "fund, 100000000000", "job, 4.002325E+06", "bytes, 1.09951E+12"})
    void anIntactNameAndARoundedQuantityAreKept(String heading, String cell) {
        assertThat(rows(heading, cell, Sheet.Size.SMALL).get(0).required(heading))
                .isEqualTo(cell);
    }

    @ParameterizedTest
    @CsvSource({"SMALL, 50000, 4", "LARGE, 200000, 16"})
    void aFileIsReadUpToItsLimits(Sheet.Size size, int rows, int megabytes) {
        assertThat(rows("netid", "a\n\n".repeat(rows), size)).hasSize(rows);
        assertThatThrownBy(() -> rows("netid", "a\n".repeat(rows + 1), size))
                .hasMessageContaining("a.csv:" + (rows + 2) + ": the file is over the limit of " + rows + " rows");
        assertThatThrownBy(() -> rows("netid", "a\n".repeat(megabytes << 19), size))
                .hasMessageContaining("a.csv: the file is over the limit of " + megabytes + " MiB");
    }

    @Test
    void aTemplateOrPasswordHasALimitToo() {
        assertThatThrownBy(() -> TypedFile.read(saved("a".repeat((4 << 20) + 1), "UTF-8")))
                .hasMessageContaining("over the limit of 4 MiB");
    }
}
