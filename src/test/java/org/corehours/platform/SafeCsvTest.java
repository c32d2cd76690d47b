package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SafeCsvTest {
    @Test
    void onlyCellsThatNeedItAreQuotedOrGuarded() {
        assertThat(SafeCsv.line(List.of("", "a=1", 7, "a,b", "a\"b", "a b", "a ", "#a", "=1", "a\u007f", "", "--")))
                .isEqualTo("\"\",a=1,7,\"a,b\",\"a\"\"b\",a b,\"a \",\"#a\",'=1,a?,,--\r\n");
    }
}
