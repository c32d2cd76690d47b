package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NegativeNumberTest {
    @Test
    void aNumberBelowZeroIsWrittenAndReadAsANumber(@TempDir Path folder) {
        String line = SafeCsv.line(List.of(-123, "-text"));
        assertThat(line).isEqualTo("-123,'-text\r\n");

        Site site = new Site(folder).write("a.csv", "change,note\n" + line + "\"-1,200\",\n");
        List<Sheet.Row> rows =
                Sheet.read(site.file("a.csv"), List.of("change", "note")).rows();
        assertThat(rows)
                .extracting(row -> row.integer("change").orElseThrow().intValue())
                .containsExactly(-123, -1200);
        assertThatThrownBy(() -> rows.get(0).number("change")).hasMessageContaining("a.csv:2", "at least 0");
    }
}
