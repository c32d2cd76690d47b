package org.corehours.allocations;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Controls;
import org.corehours.platform.Shell;
import org.corehours.records.text.Tres;
import org.corehours.slurm.Cron;
import org.corehours.slurm.SlurmQuery;
import org.corehours.usage.Measure;

/**
 * The shell script that makes Slurm stop each account when its allocation from the file is used up or over. Slurm's counter
 * differs from the allocation's use by decay, resets and the first day. So each limit is the counter plus the minutes that are left.
 */
final class LimitScript {
    /** While minutes are left, a limit is not changed by less than the grant divided by this number. */
    private static final long SMALLEST_CHANGE = 1000;

    /** The allocations of a pool that run today, if any. */
    record Holding(Pool pool, List<AllocationUse> uses) {
        long leftSeconds() {
            return AllocationUse.leftIn(uses);
        }

        /** A pool that is over is as large as its last row. */
        long grantedSeconds() {
            return uses.isEmpty()
                    ? pool.rows().get(pool.rows().size() - 1).allocation().grantedSeconds()
                    : uses.stream()
                            .mapToLong(use -> use.allocation().grantedSeconds())
                            .sum();
        }
    }

    /** {@code warnings} say where Slurm stops an account too early, or does not stop it. Cron's pipe would hide a comment. */
    record Made(String text, List<String> warnings) {}

    /**
     * How the script calls sacctmgr.
     *
     * @param slurmConf the variable does not reach a shell on the other side of a pipe in a cron line
     */
    record Call(List<String> sacctmgr, Optional<String> slurmConf, boolean quiet) {
        String prologue() {
            return slurmConf
                            .map(file -> "export " + Cron.SLURM_CONF + "=" + Shell.quote(file) + "\n")
                            .orElse("") + "status=0\n";
        }

        String line(String... arguments) {
            return Shell.line(
                            Map.of(),
                            Stream.concat(sacctmgr.stream(), Stream.of(arguments))
                                    .toList()) + " </dev/null" + (quiet ? " >/dev/null" : "") + " || status=1\n";
        }

        String epilogue() {
            return "[ \"$status\" = 0 ] || echo 'corehours: sacctmgr did not set every limit' >&2\nexit \"$status\"\n";
        }
    }

    private record Target(String cluster, String account, Measure resource) {}

    private final SlurmLimits.Found slurm;
    private final Call call;
    private final LocalDate today;
    private final boolean knowsTree;
    private final Set<String> comments = new LinkedHashSet<>();
    private final List<String> commands = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    private LimitScript(SlurmLimits.Found slurm, Call call, LocalDate today, boolean knowsTree) {
        this.slurm = slurm;
        this.call = call;
        this.today = today;
        this.knowsTree = knowsTree;
    }

    /** {@code knowsTree} says whether the use includes that of all the accounts below each account. */
    static Made of(List<Holding> holdings, SlurmLimits.Found slurm, Call call, LocalDate today, boolean knowsTree) {
        LimitScript script = new LimitScript(slurm, call, today, knowsTree);
        return new Made(script.text(holdings), script.warnings);
    }

    private String text(List<Holding> holdings) {
        Set<Target> running = holdings.stream()
                .filter(each -> !each.uses.isEmpty())
                .flatMap(each -> targetsOf(each).stream())
                .collect(Collectors.toSet());
        Map<Target, Holding> tightest = new LinkedHashMap<>();
        Map<String, Holding> unenforced = new LinkedHashMap<>();
        for (Holding holding : holdings) {
            // Rows that are over stop an account only if no other row still gives it these hours.
            if (holding.uses.isEmpty() && targetsOf(holding).stream().anyMatch(running::contains)) {
                continue;
            }
            Optional<String> obstacle = obstacleTo(holding);
            if (obstacle.isPresent()) {
                String reason = describe(holding.pool.sample()) + ": " + obstacle.get();
                comments.add("No limit is set for " + reason + ".");
                unenforced.put(reason, holding);
                targetsOf(holding).forEach(target -> warnOfTighterLimit(target, holding, obstacle.get()));
            } else {
                tightest.merge(
                        targetsOf(holding).get(0),
                        holding,
                        BinaryOperator.minBy(Comparator.comparingLong(Holding::leftSeconds)));
            }
        }
        tightest.forEach(this::set);
        unenforced.forEach((reason, holding) -> {
            boolean isCurrent = !holding.uses.isEmpty() || holding.pool.hasJustEnded(today);
            if (isCurrent && (tightest.isEmpty() || holding.leftSeconds() == 0)) {
                warnings.add("no limit is set for " + reason);
            }
        });
        return "#!/bin/sh\n"
                + comment("Made by corehours limits on " + today + ". Make it again and run it each day.")
                + comments.stream().map(LimitScript::comment).collect(Collectors.joining())
                + (commands.isEmpty()
                        ? comment("This script changes no limit.")
                        : call.prologue() + String.join("", commands) + call.epilogue());
    }

    private void warnOfTighterLimit(Target target, Holding holding, String obstacle) {
        Optional.ofNullable(slurm.clusters().get(target.cluster))
                .flatMap(cluster -> cluster.limitOf(target.account, target.resource))
                .filter(limit -> limit.enforced() && limit.leftSeconds() < 60 && holding.leftSeconds() >= 60)
                .ifPresent(limit -> warnings.add("Slurm's limit on " + target.cluster
                        + " has no minutes left, although some of "
                        + describe(holding.pool.sample()) + " may be left. The script cannot change it: " + obstacle
                        + ". To remove it, set GrpTRESMins=" + ClusterLimits.tresOf(target.resource)
                        + "=-1 for the account"));
    }

    private List<Target> targetsOf(Holding holding) {
        Allocation row = holding.pool.sample();
        return slurm.clustersFor(row).stream()
                .map(cluster -> new Target(cluster, holding.pool.account(), row.resource()))
                .toList();
    }

    private Optional<String> obstacleTo(Holding holding) {
        List<Target> targets = targetsOf(holding);
        if (holding.pool.rows().stream().allMatch(row -> row.days().first().isAfter(today))) {
            return Optional.of("it has not begun");
        }
        if (holding.pool.sample().qos().isPresent()) {
            return Optional.of("an account's limit cannot be for one QOS");
        }
        if (targets.isEmpty()) {
            return Optional.of("Slurm has no such account");
        }
        if (targets.size() > 1) {
            return Optional.of(
                    "the clusters " + targets.stream().map(Target::cluster).collect(Collectors.joining(", "))
                            + " share it, and each has its own counter; to enforce it, write one row for each cluster, with the column cluster, and divide the amount among them");
        }
        return obstacleInSlurm(targets.get(0))
                .or(() -> holding.uses.stream()
                        .flatMap(use -> use.lacking().stream())
                        .findFirst()
                        .map(days -> "some days from " + days.inDigits() + " are not on record"));
    }

    private Optional<String> obstacleInSlurm(Target target) {
        ClusterLimits cluster = slurm.clusters().get(target.cluster);
        AccountOnCluster account =
                cluster == null ? null : cluster.account(target.account).orElse(null);
        String tres = ClusterLimits.tresOf(target.resource);
        if (cluster == null || account == null) {
            return Optional.of("sshare does not show its counter on " + target.cluster);
        }
        if (!cluster.policy().isSafe()) {
            return Optional.of(target.cluster
                    + " lacks AccountingStorageEnforce=safe, without which Slurm kills running jobs at a limit");
        }
        if (target.account.equals("root")) {
            return Optional.of("Slurm does not enforce a limit of the root account");
        }
        if (!SlurmQuery.isPlain(target.account) || !SlurmQuery.isPlain(target.cluster)) {
            return Optional.of("Slurm's commands could read its name as something else");
        }
        if (!Tres.valueOf(tres, account.counters()).matches("\\d{1,15}")) {
            return Optional.of("Slurm does not count " + tres + ", because AccountingStorageTRES lacks it");
        }
        if (!knowsTree && account.counted().size() > 1) {
            return Optional.of("the use of the accounts below it is not known");
        }
        if (!account.qoses().isEmpty() && !account.factor().equals(OptionalDouble.of(1))) {
            return Optional.of(
                    "its jobs may use a QOS with a UsageFactor, which Slurm's counter applies and the allocation does not");
        }
        AccountOnCluster.Overrides overrides = account.overridesOf(tres);
        return overrides.forEveryJob()
                ? Optional.of("the limit of the " + String.join(" and the ", overrides.names()) + " would override it")
                : Optional.empty();
    }

    private void set(Target target, Holding holding) {
        ClusterLimits cluster = requireNonNull(slurm.clusters().get(target.cluster));
        AccountOnCluster account = cluster.account(target.account).orElseThrow();
        String tres = ClusterLimits.tresOf(target.resource);
        String what = describe(holding.pool.sample());
        long counter = Long.parseLong(Tres.valueOf(tres, account.counters()));
        long left = holding.leftSeconds() / 60;
        // A counter that decays would fall below any other limit each day, and let new jobs start.
        long limit = left == 0 && cluster.policy().decays() ? 0 : counter + left;
        List<String> overrides = account.overridesOf(tres).names();
        if (!overrides.isEmpty()) {
            comments.add("The limit for " + what + " does not stop the jobs of the "
                    + String.join(" and the ", overrides) + ".");
        }
        boolean isCloseEnough = cluster.limitOf(target.account, target.resource)
                .map(present -> Math.abs(present.allocation().grantedSeconds() - limit * 60))
                .filter(change -> change == 0 || (left > 0 && change < holding.grantedSeconds() / SMALLEST_CHANGE))
                .isPresent();
        if (!isCloseEnough) {
            commands.add(comment("For " + what + ", Slurm has counted " + counter + " minutes, and "
                            + (holding.uses.isEmpty() ? "the allocation is over." : left + " are left."))
                    + call.line(
                            "-i",
                            "modify",
                            "account",
                            "where",
                            "name=" + target.account,
                            "cluster=" + target.cluster,
                            "set",
                            "GrpTRESMins=" + tres + "=" + limit));
        }
    }

    private static String describe(Allocation row) {
        return "the " + row.unit() + " of " + row.accounts().get(0)
                + row.qos().map(qos -> " in the QOS " + qos).orElse("")
                + row.cluster().map(cluster -> " on " + cluster).orElse("");
    }

    private static String comment(String text) {
        return "# " + Controls.toQuestionMarks(text) + "\n";
    }
}
