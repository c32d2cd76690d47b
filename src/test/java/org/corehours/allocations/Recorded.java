package org.corehours.allocations;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Site;

/** A site on what Slurm 26.05 recorded for November 2026, with commands that answer as it did. */
final class Recorded {
    static final Path FOLDER = Path.of("src/test/resources/cases/month-26.05").toAbsolutePath();

    private Recorded() {}

    static FakeSlurm slurm(Site site) throws IOException {
        site.write("jobs.psv", Files.readString(FOLDER.resolve("sacct.txt")));
        return FakeSlurm.in(site)
                .sacctmgr(
                        "case \"$*\" in *'show qos'*) cat %1$s/qos.txt;; *'show assoc'*) cat %1$s/assoc.txt;; *) echo 'PrivateData = none';; esac"
                                .formatted(FOLDER))
                .script("sshare", "cat " + FOLDER.resolve("sshare.txt"))
                .script(
                        "scontrol",
                        "case \"$*\" in *assoc_mgr*) cat %1$s/assoc_mgr-$2.txt;; *) cat %1$s/config-$2.txt;; esac"
                                .formatted(FOLDER));
    }

    /** Seconds by cluster, user and TRES, without the zeros. */
    static Map<List<String>, Long> sreport(String file) throws IOException {
        return Files.readAllLines(FOLDER.resolve(file)).stream()
                .skip(5)
                .map(line -> line.split("\\|"))
                .filter(cells -> !cells[2].isEmpty() && !cells[4].equals("0"))
                .collect(Collectors.toMap(
                        cells -> List.of(cells[0], cells[2], cells[3]), cells -> Long.parseLong(cells[4]), Long::sum));
    }
}
