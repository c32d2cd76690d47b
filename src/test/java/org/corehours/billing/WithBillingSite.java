package org.corehours.billing;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;

/** A site that bills in 2024, at 1.00 for a CPU-hour. Ada and Bob work for Grace, and Cyd for Hal. */
abstract class WithBillingSite extends WithMailingSite {
    static final Instant LATER = Instant.parse("2025-02-02T12:00:00Z");

    Drafts drafts;

    @BeforeEach
    void setRates() {
        drafts = new Drafts(site.files());
        site.set("charges.currency", "USD")
                .set("charges.rates", "[{cpu-hour: 1}]")
                .set("safeguards.max-gap-days", 0);
        site.files()
                .write(
                        "people.csv",
                        "netid,name,sponsor\nada,Ada Byron,grace\nbob,Bob,grace\ncyd,Cyd,hal\ngrace,Grace Hopper,\nhal,Hal,\n");
    }

    /** Some hours on one CPU, from 10:00 on a day of 2024. */
    static Job job(String user, String account, String day, long hours) {
        return Job.of(user, "2024-" + day).with("Account", account).cpus(1).hours(hours);
    }

    void funds(String csv) {
        site.set("charges.funds", "funds.csv").files().write("funds.csv", csv);
    }

    void adjustments(String... rows) {
        site.set("charges.adjustments", "adjustments.csv")
                .files()
                .write("adjustments.csv", "month,account,reason,amount,job,cluster\n" + String.join("\n", rows) + "\n");
    }

    /** Makes the bill of a month of 2024, and writes it to the folder "out". */
    Outcome bill(String month, Object... more) {
        Site files = site.files();
        List<Object> paths = List.of("--basepath", files.folder(), "--input", files.file("jobs.psv"), "--out", out());
        return Cli.cli().at(LATER).run("bill", "--month", "2024-" + month, paths, more);
    }

    Path out() {
        return site.files().file("out");
    }

    Outcome close(String month, Object... more) {
        return bill(month, "--close", more);
    }

    /** These columns of each line of the last bill, joined by spaces. */
    List<String> lines(String... columns) {
        return rows("out/lines.csv", columns);
    }

    List<String> rows(String file, String... columns) {
        return site.files().csv(file).stream()
                .map(row -> Stream.of(columns)
                        .map(row::get)
                        .collect(Collectors.joining(" "))
                        .strip())
                .toList();
    }

    /** Makes Slurm a source of people, with the tree root, science, and below that phys and chem. Art is below root. */
    void useAccountTree() {
        site.set("people.sources", "[file, slurm]").program("sacctmgr", """
                case "$*" in
                *assoc*) printf 'Cluster|Account|User|ParentName\\nalder|root||\\nalder|science||root\\nalder|art||root\\nalder|phys||science\\nalder|chem||science\\n' ;;
                *withcoord*) printf 'Account|Coord Accounts\\nroot|\\nscience|\\nart|\\nphys|\\nchem|\\n' ;;
                *) echo 'PrivateData = none' ;;
                esac""");
    }
}
