package org.corehours.alerts;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.testing.Cli;
import org.corehours.testing.Job;
import org.corehours.testing.Outcome;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeEach;

/**
 * A site that runs watch at 07:00 on days of 2024. Ada and Bob work for Grace on the account phys. Its sacct gives only
 * the jobs of the days that it is asked for, and notes each call.
 */
abstract class WithWatchedSite extends WithMailingSite {
    final List<Job> jobs = new ArrayList<>();

    @BeforeEach
    void setUp() {
        site.set("safeguards.max-gap-days", 0)
                .set("mail.reply-to", "help@example.edu")
                .program("sacct", """
                cd "$(dirname "$0")"
                case "$*" in *--helpformat*) exit ;; esac
                echo "$*" >>calls.txt
                        from=0 to=99999999999
                while [ $# -gt 0 ]; do
                    case $1 in -S) from=$(date -u -d "$2" +%s) ;; -E) to=$(date -u -d "$2" +%s) ;; esac
                    shift
                done
                awk -F'|' -v from="$from" -v to="$to" 'NR == 1 || ($2 < to && $3 >= from)' jobs.psv""");
        site.files()
                .write(
                        "people.csv",
                        "netid,name,sponsor\nada,Ada Byron,grace\nbob,Bob Bell,grace\ngrace,Grace Hopper,\n");
    }

    /** Each row has the account, the amount of CPU-hours, the start and the end. */
    void allocations(String... rows) {
        site.set("allocations.file", "allocations.csv")
                .files()
                .write(
                        "allocations.csv",
                        Stream.of(rows)
                                .map(row -> row + ",cpu-hours,grace\n")
                                .collect(Collectors.joining("", "account,amount,start,end,resource,sponsor\n", "")));
    }

    /** Adds an hour's job on so many CPUs. */
    Job run(String user, String day, int cpuHours) {
        Job job = Job.of(user, "2024-" + day).cpus(cpuHours);
        jobs.add(job);
        return job;
    }

    Outcome watch(String day, Object... more) {
        site.files().jobs(jobs);
        return Cli.cli()
                .at(Instant.parse("2024-" + day + "T07:00:00Z"))
                .run("watch", "--basepath", site.files().folder(), more);
    }

    /** Runs watch with --email, and returns the reader and the subject of each new mail. */
    List<String> alerts(String day) {
        server.forgetMail();
        watch(day, "--email").ok();
        return received();
    }

    List<String> received() {
        return server.mail().stream()
                .map(mail -> mail.netid() + mail.subject().replace("Research Computing", ""))
                .toList();
    }
}
