package org.corehours.testing;

import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.Period;

/**
 * A sacct that answers by {@code -S}, {@code -E}, {@code -X}, {@code -M}, {@code -j}, {@code -u} and {@code -o} as Slurm does,
 * and logs its calls. It is the file {@code sacct} of a site. Call {@link #setClock} before each command.
 */
public final class MockSacct {
    private static final String SCRIPT = """
            #!/bin/sh
            cd "$(dirname "$0")" || exit
            [ "$1" != --helpformat ] || exit 0
            echo "$*" >>sacct-calls
            if echo "$*" | grep -qFf sacct-failures; then
                echo 'sacct: error: slurmdbd: Connection refused' >&2
                exit 1
            fi
            from=0 to=99999999999 gap='|'
            while [ $# -gt 0 ]; do
                case $1 in
                -S) from=$(date -d "$2" +%s) ;;
                -E) to=$(date -d "$2" +%s) ;;
                -X) bare=1 ;;
                -M) clusters=$2 ;;
                -j) ids=$2 ;;
                -u) users=$2 ;;
                -o) fields=$2 ;;
                --delimiter=*) gap=${1#*=} ;;
                esac
                shift
            done
            exec awk -F'|' -v from="$from" -v to="$to" -v bare="$bare" -v clusters="$clusters" -v ids="$ids" \\
                -v users="$users" -v fields="$fields" -v gap="$gap" '
            function among(list, name) { return list == "" || index("," list ",", "," name ",") }
            function lasts() { return $at["End"] == "Unknown" || $at["End"] + 0 >= from + 0 }
            function show(record, total,    cell, i, text) {
                split(record, cell, "|")
                if (total != "") cell[at["TotalCPU"]] = total
                for (i = 1; i <= columns; i++) text = text (i > 1 ? gap : "") (wanted[i] in at ? cell[at[wanted[i]]] : "")
                print text
            }
            function flush(    i) {
                if (job != "") show(job, sprintf("%d-%02d:%02d:%02d", used / 86400, used / 3600 % 24, used / 60 % 60, used % 60))
                for (i = 1; i <= count; i++) show(steps[i], "")
                job = ""; count = 0; used = 0
            }
            NR == 1 {
                for (i = 1; i <= NF; i++) at[$i] = i
                columns = split(fields, wanted, ",")
                gsub(/,/, gap, fields)
                print fields
                next
            }
            !index($1, ".") {
                flush()
                split($1, array, "_")
                if (!among(ids, $1) && !among(ids, $2) && !among(ids, array[1])) next
                if (!among(clusters, $at["Cluster"]) || !among(users, $at["User"])) next
                if ($at["Eligible"] + 0 >= to + 0 || !lasts()) next
                job = $0
                if (!bare) print $1 >>"sacct-steps"
                next
            }
            job != "" && !bare && $at["Start"] + 0 < to + 0 && lasts() {
                steps[++count] = $0
                split($at["TotalCPU"], part, /[-:]/)
                used += ((part[1] * 24 + part[2]) * 60 + part[3]) * 60 + part[4]
            }
            END { flush() }' sacct-database
            """;

    private final Site site;
    private final List<SlurmRun> runs = new ArrayList<>();
    private Predicate<SlurmRun> hidden = run -> false;
    private long firstEndKept;
    private long firstSubmitKept;

    /** The arguments of one call. */
    public record Call(List<String> words) {

        /** The days that it lists. It is empty for a call by ids. */
        public Optional<Period> days() {
            return valueOf("-S")
                    .map(first -> new Period(
                            day(first), day(valueOf("-E").orElseThrow()).minusDays(1)));
        }

        public List<String> ids() {
            return valueOf("-j").map(ids -> List.of(ids.split(","))).orElse(List.of());
        }

        public boolean asksForSteps() {
            return !words.contains("-X");
        }

        private Optional<String> valueOf(String option) {
            return words.contains(option) ? Optional.of(words.get(words.indexOf(option) + 1)) : Optional.empty();
        }

        private static LocalDate day(String midnight) {
            return LocalDate.parse(midnight.split("T")[0]);
        }
    }

    public MockSacct(Site site) {
        this.site = site;
        site.write("sacct", SCRIPT).file("sacct").toFile().setExecutable(true);
        recover();
    }

    /** Adds a run with a new id that starts at 10:00 UTC. By default it uses 100 CPU-hours. */
    public SlurmRun add(String user, LocalDate day) {
        return add(new SlurmRun(runs.size() + 1, user, SlurmRun.midnight(day) + 10 * 3600));
    }

    /** Adds any run, such as another one of a job that is there already. */
    public SlurmRun add(SlurmRun run) {
        runs.add(run);
        return run;
    }

    /** Every run, also if it is purged or hidden. */
    public List<SlurmRun> runs() {
        return List.copyOf(runs);
    }

    /** Purges as Slurm does from 23.02 on, where each job and each step goes by its own end. */
    public void purgeEndedBefore(LocalDate day) {
        firstEndKept = SlurmRun.midnight(day);
    }

    /** Purges as Slurm does until 22.05, where the jobs that have ended go by their Submit. */
    public void purgeSubmittedBefore(LocalDate day) {
        firstSubmitKept = SlurmRun.midnight(day);
    }

    /** Leaves these runs out of every answer, without an error, until {@link #recover}. */
    public void hide(Predicate<SlurmRun> chosen) {
        hidden = chosen;
    }

    /** Fails each call whose arguments contain this text, until {@link #recover}. */
    public void failOn(String text) {
        site.write("sacct-failures", text + "\n");
    }

    public void recover() {
        hidden = run -> false;
        site.write("sacct-failures", "");
    }

    /** Makes sacct answer with the runs as they are at this moment. */
    public void setClock(Instant time) {
        long now = time.getEpochSecond();
        site.write(
                "sacct-database",
                runs.stream()
                        .filter(run -> run.isKnownAt(now) && !hidden.test(run))
                        .filter(run ->
                                run.end() >= now || (run.end() >= firstEndKept && run.submit() >= firstSubmitKept))
                        .flatMap(run -> run.linesWithSteps(firstEndKept, now, now).stream())
                        .collect(Collectors.joining("\n", SlurmRun.HEADER + "\n", "\n")));
    }

    public List<Call> calls() {
        return log("sacct-calls")
                .map(line -> new Call(List.of(line.split(" "))))
                .toList();
    }

    /** The days of all listings, with those that follow each other joined. A day that was listed twice shows twice. */
    public List<String> daysListed() {
        return Period.joined(calls().stream()
                        .flatMap(call -> call.days().stream())
                        .flatMap(Period::days)
                        .sorted())
                .stream()
                .map(Period::inDigits)
                .toList();
    }

    /** The JobID of each run whose steps slurmdbd had to look up, as often as it had to. */
    public List<String> stepsLookedUp() {
        return log("sacct-steps").toList();
    }

    public void forgetCalls() {
        site.write("sacct-calls", "").write("sacct-steps", "");
    }

    private Stream<String> log(String name) {
        return Files.exists(site.file(name)) ? site.read(name).lines() : Stream.empty();
    }
}
