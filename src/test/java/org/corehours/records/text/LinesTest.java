package org.corehours.records.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void aCharacterSurvivesTheEdgeOfABlock(int bytesBeforeEdge) throws IOException {
        String line = "x".repeat(ExportText.BLOCK - bytesBeforeEdge) + "é李😀x";
        byte[] bytes = (line + "\nZoë").getBytes(UTF_8);

        // The file ends in the middle of its last character.
        Lines lines = new Lines(new ByteArrayInputStream(Arrays.copyOf(bytes, bytes.length - 1)));

        assertThat(lines.peek(0)).isEqualTo(new Lines.Line(1, line, false));
        assertThat(lines.peek(1)).isEqualTo(new Lines.Line(2, "Zo\ufffd", false));
        assertThat(lines.peek(2)).isNull();
    }
}
