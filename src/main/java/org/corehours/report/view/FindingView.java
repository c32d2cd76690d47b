package org.corehours.report.view;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.corehours.findings.Finding;
import org.corehours.findings.Fix;
import org.corehours.findings.WorstJob;
import org.corehours.text.Numbers;
import org.corehours.tools.script.Shell;
import org.corehours.usage.EndState;
import org.corehours.usage.NetId;

/**
 * A finding for a template, which picks its words by {@code kind} and {@code advice}.
 *
 * @param person empty in the report of the person themselves
 * @param idleMemory the unused memory, spread evenly over the period; empty where that is under a GB
 * @param measured how much the finding rests on; empty where that is four fifths or more
 * @param replaces the options that {@code commands} take the place of
 * @param commands lines to paste
 * @param earlierWords whether each of the {@link EarlierWords} can say what this finding is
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
        boolean nodeFailure,
        boolean outOfMemory,
        List<String> replaces,
        boolean keepsMemory,
        List<String> commands,
        Map<String, Boolean> earlierWords) {

    private static final int MOSTLY_MEASURED = 80;
    private static final double GIB = 1 << 30;

    /** The memory is that of one node. */
    record Job(String id, String cluster, String lostHours, String peakMemory, String heldMemory) {
        static Job of(WorstJob job, boolean atLeast) {
            return new Job(
                    job.id(),
                    job.cluster(),
                    hours(job.lost(), atLeast),
                    memory(job.demand().neededNodeBytes() / GIB),
                    memory(job.demand().heldNodeBytes() / GIB));
        }
    }

    public static FindingView own(Finding finding) {
        return of(finding, "");
    }

    public static FindingView naming(Finding finding, Map<NetId, String> names) {
        return of(
                finding,
                Optional.ofNullable(names.get(finding.netid()))
                        .map(name -> name + " (" + finding.netid() + ")")
                        .orElse(finding.netid().toString()));
    }

    private static FindingView of(Finding finding, String person) {
        Fix fix = finding.fix();
        Finding.Progress progress = finding.progress();
        return new FindingView(
                person,
                with(
                        Flags.of(finding.kind()),
                        Map.of(
                                "failed-jobs",
                                finding.kind().isFailure(),
                                "timeouts",
                                finding.kind().isTimeout())),
                finding.percent(),
                finding.atMost(),
                hours(finding.lostHours(), finding.atMost()),
                finding.kind() == Finding.Kind.UNUSED_MEMORY && finding.lostAtOnce() >= 1
                        ? memory(finding.lostAtOnce())
                        : "",
                measured(finding.measured()),
                finding.isImproved(),
                progress.latestPercent(),
                progress.latestMonth() == Finding.LatestMonth.NO_SUCH_JOBS,
                progress.repeated(),
                finding.jobs().stream()
                        .map(job -> Job.of(job, finding.atMost()))
                        .toList(),
                with(Flags.of(fix.advice()), EarlierWords.RETIRED_ADVICE),
                fix.amount(),
                Numbers.plain(fix.seen()),
                finding.jobs().stream().anyMatch(job -> job.demand().nodes() > 1),
                ended(finding, EndState.NODE_FAIL),
                ended(finding, EndState.OUT_OF_MEMORY),
                fix.replaces(),
                finding.kind() != Finding.Kind.UNUSED_MEMORY
                        && fix.lines().stream().anyMatch(line -> line.option() == Fix.Option.MEMORY),
                commands(finding),
                EarlierWords.thatFit(finding));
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

    /** A lower bound is rounded down. */
    private static String hours(double hours, boolean atLeast) {
        return hours < 1 ? Numbers.plain(hours) : Numbers.grouped(atLeast ? Math.floor(hours) : hours);
    }

    /** In the units of --mem. */
    private static String memory(double gb) {
        if (gb < 1) {
            return Numbers.grouped(Math.ceil(gb * 1024)) + " MB";
        }
        double amount = gb < 2048 ? gb : gb / 1024;
        return (amount < 10 ? Numbers.plain(Math.rint(amount * 10) / 10) : Numbers.grouped(amount))
                + (gb < 2048 ? " GB" : " TB");
    }

    private static List<String> commands(Finding finding) {
        return switch (finding.fix().advice()) {
            case DEBUG -> sacct(finding.jobs(), "JobID,State,ExitCode,NodeList");
            case TIMEOUTS -> sacct(finding.jobs(), "JobID,JobName,Timelimit -X");
            default -> finding.fix().lines().stream().map(Fix.Line::toString).toList();
        };
    }

    /** Job ids repeat from cluster to cluster, and without -D a requeued job shows only its last run. */
    private static List<String> sacct(List<WorstJob> jobs, String columns) {
        Map<String, String> ids = jobs.stream()
                .collect(Collectors.groupingBy(
                        WorstJob::slurmCluster,
                        LinkedHashMap::new,
                        Collectors.mapping(WorstJob::id, Collectors.joining(","))));
        return ids.entrySet().stream()
                .map(each -> "sacct " + (each.getKey().isEmpty() ? "" : "-M " + Shell.quote(each.getKey()) + " ")
                        + "-j " + Shell.quote(each.getValue()) + " -DP -o " + columns)
                .toList();
    }

    private static boolean ended(Finding finding, EndState ending) {
        return finding.kind().isFailure() && finding.jobs().stream().anyMatch(job -> job.endState() == ending);
    }
}
