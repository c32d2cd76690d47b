package org.corehours.app.forget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.corehours.launch.BasePath;
import org.corehours.legacy.EarlierArchive;
import org.corehours.people.Eraser;
import org.corehours.people.Traces;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredFileTest {
    private final Eraser eraser = new Eraser(new Traces(
            "ada",
            "forgotten-1",
            Set.of("ada"),
            Set.of("Ada Peña"),
            Set.of(),
            Set.of("ada@example.edu"),
            Set.of(),
            false,
            0,
            Set.of()));

    @TempDir
    Path folder;

    private String erased(String name, String text) {
        return erased(name, text.getBytes(UTF_8));
    }

    private String erased(String name, byte[] bytes) {
        Site site = new Site(folder).write(name, bytes);
        StoredFile file = new StoredFile(site.file(name));
        file.erased(eraser, new EarlierArchive(new BasePath(folder))).ifPresent(fresh -> site.write(name, fresh));
        return file.text();
    }

    @Test
    void aTableKeepsItsAccountsAndItsOtherCells() {
        String header = "netid,name,account,sponsor,sponsor-kind,amount\r\n";
        String others = "adam,\"Ada, Bo\",ada,ada,account,-2.50\r\n";
        assertThat(erased("history/a.csv.2", header + "Ada,A. Peña,ada,ada,person,-1\r\n" + others))
                .isEqualTo(header + "forgotten-1,forgotten-1,ada,forgotten-1,person,-1\r\n" + others);
    }

    @Test
    void aDamagedFileLosesThePersonAndStaysDamaged() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write("netid,cpus\r\nada,1\r\nbob,2\r\n".getBytes(UTF_8));
        }
        assertThat(erased("runs/a.csv.gz", Arrays.copyOf(packed.toByteArray(), packed.size() - 4)))
                .isEqualTo("netid,cpus\r\nforgotten-1,1\r\nbob,2");
        assertThat(erased("sponsors/a.json", "{\"netid\":\"ada\",")).isEqualTo("{\"netid\":\"forgotten-1\",");
        assertThat(erased("rejected_a.txt", "a.psv:3: \"ada\" is no time\n"))
                .isEqualTo("a.psv:3: \"forgotten-1\" is no time\n");
    }

    @Test
    void jsonKeepsItsAccountsAndItsNumbers() {
        String form =
                "{\"bytes # fs ada\":{\"members\":[\"#\",\"adam\"],\"accounts\":[\"ada\"],\"name\":\"ada\",\"used\":12345678.1250,\"sponsor\":\"ada\",\"sponsor-kind\":\"account\"}}";
        assertThat(erased("watch/a.json", form.replace("#", "ada"))).isEqualTo(form.replace("#", "forgotten-1"));
    }

    @Test
    void theNoteOfAnEarlierReleaseIsSignedAgain() {
        UnaryOperator<String> note = netid -> {
            String json = "{\"runaway\":{\"alder\":[{\"netid\":\"" + netid + "\",\"account\":\"ada\"}]}}";
            return UUID.nameUUIDFromBytes(json.getBytes(UTF_8)) + " " + json + "\n";
        };
        assertThat(erased("coverage/a.txt.1", note.apply("ada"))).isEqualTo(note.apply("forgotten-1"));
    }
}
