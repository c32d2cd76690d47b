package org.corehours.alerts;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.Site;

/** A site that publishes. Ada and Bob have used 4 CPU-hours on every day since October, and Ada's account has an allocation. */
public final class PublishingSite {
    private static final String HEADER = "account,resource,amount,start,end,cluster,label,sponsor\n";

    private final Site files;
    private final FakeSlurm slurm;
    private final int smtpPort;

    public PublishingSite(Path folder, int smtpPort) {
        this.files = new Site(folder.resolve("base"));
        this.smtpPort = smtpPort;
        this.slurm = FakeSlurm.in(files).script("sshare", "exit 1").script("sreport", "exit 1");
        slurm.sacctmgr("""
                case "$*" in
                *'show assoc'*) printf '%s\\n' 'Cluster|Account|User|ParentName' 'alder|root||' 'alder|science||root' \\
                    'alder|science|dean|' 'alder|chem||science' 'alder|chem|Newcomer|' 'alder|phys||root' 'alder|phys|bob|';;
                *'show account'*) printf '%s\\n' 'Account|Coord Accounts' 'root|' 'science|' 'chem|' 'phys|';;
                *) echo 'PrivateData = none';;
                esac""");
        jobsFrom("2026-10-01");
        allocations("chem,cpu-hours,400,2026-10-01,2027-06-30,,,marie\n");
        settings("");
    }

    public Site files() {
        return files;
    }

    FakeSlurm slurm() {
        return slurm;
    }

    public Site published() {
        return new Site(files.folder().resolveSibling("open/published"));
    }

    public void jobsFrom(String first) {
        files.jobs(LocalDate.parse(first)
                .datesUntil(LocalDate.parse("2026-12-03"))
                .flatMap(day ->
                        Stream.of(Job.of("ada", day.toString()).with("Account", "chem"), Job.of("bob", day.toString())))
                .toList());
    }

    public void allocations(String rows) {
        files.write("allocations.csv", HEADER + rows);
    }

    public void settings(String more) {
        files.settings(slurm.settings("slice-days: 366")
                + """
                site: {timezone: UTC}
                mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                publish: {folder: ../open/published}
                """.formatted(smtpPort)
                + (more.contains("allocations:") ? "" : "allocations: {file: allocations.csv}\n")
                + more);
    }

    public Outcome watch(Instant now, Object... more) {
        return Cli.cli().at(now).run("watch", "--basepath", files.folder(), more);
    }
}
