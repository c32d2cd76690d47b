package org.corehours.legacy;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.testing.Releases;
import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.BeforeEach;

/**
 * Gives each test a base path in which release 1.2.0 archived August to October 2024, on 1 November. On each day, ada used 100
 * CPU-hours of alder, bob 50, and cyd used ten hours of one CPU and one H100 of birch. Bob's runaway on 64 CPUs counted from
 * 20 October, and has been mended since. The QOS normal cost 0.01 for a CPU-hour and 1.00 for a GPU-hour, and a CPU drew 10 W.
 */
abstract class WithEarlierHistory extends WithDailySite {

    @BeforeEach
    void unpack() {
        Releases.unpack("1.2.0-history", files);
        centre.daily("ada", "chem", "alder", "08-01", "09-30");
        for (LocalDate day : day("08-01").datesUntil(day("12-31")).toList()) {
            slurm.add("bob", day).under("bio").cpus(5);
            slurm.add("cyd", day)
                    .under("bio")
                    .on("birch")
                    .partition("gpu")
                    .cpus(1)
                    .gpus(1);
        }
        slurm.add("bob", day("10-20")).under("bio").cpus(64).mend();
        centre.site.set("charges.rates", "[{qos: normal, cpu-hour: 0.02, gpu-hour: 5}]");
    }

    /** These columns of a person's rows in a file, joined by spaces. */
    List<String> rowsOf(String netid, String file, String... columns) {
        return files.csv(file).stream()
                .filter(row -> row.get("netid").equals(netid))
                .map(row -> Stream.of(columns)
                        .map(row::get)
                        .collect(Collectors.joining(" "))
                        .strip())
                .toList();
    }

    String centresPage(Object... more) {
        centre.run(day("12-01"), "report", "centre", "--out", files.file("out"), more)
                .ok();
        return files.read("out/centre.html").replaceAll("\\s+", " ");
    }
}
