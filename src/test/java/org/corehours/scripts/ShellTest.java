package org.corehours.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.corehours.platform.Shell;
import org.corehours.testing.Programs;

class ShellTest {
    @Property(tries = 60)
    void aShellReadsTheSameWordsBack(
            @ForAll
                    List<
                                    @StringLength(max = 8)
                                    @Chars({'a', ' ', '\n', '\'', '"', '\\', '$', '`', '(', '~', '*', '#', '=', ';', '’'
                                    })
                                    String>
                            words)
            throws IOException {
        Path script = Files.createTempFile("words", ".sh");
        try {
            Files.writeString(script, "for word in " + Shell.words(words) + "; do printf '%s\\0' \"$word\"; done");
            assertThat(Programs.run("sh", script).ok().out())
                    .isEqualTo(String.join("\0", words) + (words.isEmpty() ? "" : "\0"));
        } finally {
            Files.delete(script);
        }
    }
}
