package org.corehours.findings;

import static org.corehours.platform.Language.HOURS;
import static org.corehours.platform.Language.NUMBERS;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.mail.Flags;
import org.corehours.platform.Shell;
import org.corehours.usage.EndState;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a finding. A template chooses its sentences by {@code kind} and {@code advice}.
 *
 * @param person is empty in that person's own report.
 * @param idleMemory is the unused memory, spread evenly over the period. It is empty if that is under 1 GB.
 * @param measured is the share of the hours that was measured. It is empty if that is four fifths or more.
 * @param replaces lists the options that the {@code lines} replace.
 * @param topics says what each of the {@code lines} asks for.
 * @param detailsArguments make {@code corehours jobs} show the worst job. They are empty if the finding has {@code queries},
 *     or is about a time limit.
 * @param link is the site's help page. It is empty if there is none.
 * @param limit is null, except in a finding about a long time limit.
 */
public record FindingView(
        String person,
        Map<String, Boolean> kind,
        int percent,
        boolean atMost,
        String lostHours,
        String idleMemory,
        String measured,
        boolean improved,
        int latestPercent,
        boolean noRecentJobs,
        boolean repeated,
        List<Job> jobs,
        Map<String, Boolean> advice,
        long amount,
        String seen,
        boolean severalNodes,

        boolean outOfMemory,
        List<String> replaces,
        boolean keepsMemory,

        List<String> lines,
        List<Map<String, Boolean>> topics,
        List<Query> queries,
        String detailsArguments,
        String link,
        @Nullable Limit limit) {

    private static final int MOSTLY_MEASURED = 80;
    private static final double GIB = 1 << 30;

    /** One of a finding's worst jobs. Its memory figures are for one node. */
    record Job(String id, String cluster, String lostHours, String peakMemory, String heldMemory) {
        static Job of(WorstJob job, boolean atLeast) {
            return new Job(
                    job.id(),
                    job.cluster(),
                    HOURS.estimate(job.lost(), atLeast),
                    NUMBERS.memory(job.demand().neededNodeBytes() / GIB),
                    NUMBERS.memory(job.demand().heldNodeBytes() / GIB));
        }
    }

    /** The command that shows some of a finding's jobs, and the arguments with which {@code corehours jobs} shows them. */
    record Query(String sacct, String arguments) {}

    /** A time limit, and the longest of the runs that had it. */
    record Limit(String cluster, String partition, String asked, String runs, String longest, String longestId) {
        static Limit of(Finding.Limit limit) {
            return new Limit(
                    limit.cluster(),
                    limit.partition(),
                    NUMBERS.duration(limit.seconds()),
                    NUMBERS.grouped(limit.runs()),
                    NUMBERS.duration(limit.longestSeconds()),
                    limit.longestId());
        }
    }

    public static FindingView own(Finding finding, HelpLinks links) {
        return of(finding, "", links.of(finding.kind()));
    }

    public static FindingView naming(Finding finding, Map<NetId, String> names) {
        return of(
                finding,
                Optional.ofNullable(names.get(finding.netid()))
                        .map(name -> name + " (" + finding.netid() + ")")
                        .orElse(finding.netid().toString()),
                "");
    }

    private static FindingView of(Finding finding, String person, String link) {
        Fix fix = finding.fix();
        List<Query> queries = queries(finding);
        Finding.Progress progress = finding.progress();

        return new FindingView(
                person,
                with(
                        Flags.of(finding.kind()),
                        Map.of(
                                "failed-jobs",
                                finding.kind().isFailure(),
                                "timeouts",
                                finding.kind().isTimeout(),
                                "stopped-early",
                                finding.kind().isStoppedEarly())),
                finding.percent(),
                finding.atMost(),
                HOURS.estimate(finding.lostHours(), finding.atMost()),
                finding.kind() == Finding.Kind.UNUSED_MEMORY && finding.lostAtOnce() >= 1
                        ? NUMBERS.memory(finding.lostAtOnce())
                        : "",
                measured(finding.measured()),
                finding.isImproved(),
                progress.latestPercent(),
                progress.latestMonth() == Finding.LatestMonth.NO_SUCH_JOBS,
                progress.repeated(),
                jobs(finding),
                Flags.of(fix.advice()),
                fix.amount(),
                NUMBERS.plain(fix.seen()),
                finding.jobs().stream().anyMatch(job -> job.demand().nodes() > 1),
                ended(finding, EndState.OUT_OF_MEMORY),
                fix.replaces(),
                fix.keepsMemory(),
                fix.lines().stream().map(Fix.Line::toString).toList(),
                fix.lines().stream()
                        .map(line -> Flags.of(line.option().topic()))
                        .toList(),
                queries,
                queries.isEmpty() && !finding.jobs().isEmpty()
                        ? arguments(
                                finding.jobs().get(0).slurmCluster(),
                                List.of(finding.jobs().get(0).id()))
                        : "",
                link,
                finding.limit().map(Limit::of).orElse(null));
    }

    String lostUnit() {
        return kind.entrySet().stream()
                        .anyMatch(flag -> flag.getValue() && flag.getKey().contains("gpu"))
                ? "GPU-hours"
                : "CPU-hours";
    }

    Job worst() {
        return jobs.get(0);
    }

    boolean hasLines() {
        return !lines.isEmpty();
    }

    /** A finding about a long limit has no worst jobs, so it names its longest run. */
    private static List<Job> jobs(Finding finding) {
        return Stream.concat(
                        finding.jobs().stream().map(job -> Job.of(job, finding.atMost())),
                        finding.limit().stream()
                                .map(limit -> new Job(
                                        limit.longestId(),
                                        limit.cluster(),
                                        HOURS.hundredthsBelow100(limit.longestSeconds()),
                                        "",
                                        "")))
                .toList();
    }

    private static Map<String, Boolean> with(Map<String, Boolean> flags, Map<String, Boolean> more) {
        Map<String, Boolean> all = new HashMap<>(flags);
        all.putAll(more);
        return all;
    }

    private static String measured(int percent) {
        if (percent >= MOSTLY_MEASURED) {
            return "";
        }
        return percent == 0 ? "under 1%" : percent + "%";
    }

    private static List<Query> queries(Finding finding) {
        return switch (finding.fix().advice()) {
            case DEBUG -> sacct(finding.jobs(), "JobID,State,ExitCode,NodeList");
            case TIMEOUTS -> sacct(finding.jobs(), "JobID,JobName,Timelimit -X");
            case STOPPED_EARLY -> sacct(finding.jobs(), "JobID,JobName,Elapsed,Timelimit -X");
            default -> List.of();
        };
    }

    /** Both commands name the cluster, because job ids repeat between clusters. sacct needs -D to show every run of a requeued job. */
    private static List<Query> sacct(List<WorstJob> jobs, String columns) {
        Map<String, List<String>> ids = jobs.stream()
                .collect(Collectors.groupingBy(
                        WorstJob::slurmCluster,
                        LinkedHashMap::new,
                        Collectors.mapping(WorstJob::id, Collectors.toList())));
        return ids.entrySet().stream()
                .map(each -> new Query(
                        "sacct " + (each.getKey().isEmpty() ? "" : "-M " + Shell.quote(each.getKey()) + " ") + "-j "
                                + Shell.quote(String.join(",", each.getValue())) + " -DP -o " + columns,
                        arguments(each.getKey(), each.getValue())))
                .toList();
    }

    private static String arguments(String slurmCluster, List<String> ids) {
        return (slurmCluster.isEmpty() ? "" : "--cluster " + Shell.quote(slurmCluster) + " ")
                + ids.stream().map(Shell::quote).collect(Collectors.joining(" "));
    }

    private static boolean ended(Finding finding, EndState ending) {
        return finding.kind().isFailure() && finding.jobs().stream().anyMatch(job -> job.endState() == ending);
    }
}
