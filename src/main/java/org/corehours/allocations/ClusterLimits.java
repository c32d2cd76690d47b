package org.corehours.allocations;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Names;
import org.corehours.records.text.Tres;
import org.corehours.slurm.SlurmTable;
import org.corehours.usage.ClusterAccount;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;

/** Turns what one cluster's controller says about GrpTRESMins into limits, and into remarks for the administrator. */
final class ClusterLimits {
    private static final Map<String, Measure> MEASURES =
            Map.of("cpu", Measure.CPU, "gres/gpu", Measure.GPU, "billing", Measure.BILLING);
    private static final String GPU_MODEL = "gres/gpu:";
    private static final Pattern QOS_RECORD =
            Pattern.compile("(?m)^ *QOS=(\\S+)\\(\\d+\\)\\s(?s:.*?)\\sGrpTRESMins=(\\S*)");
    private static final Pattern LIMIT = Pattern.compile("([^,=]+)=([^,]+)");

    /** scontrol prints N in place of the first number if there is no limit. */
    private static final Pattern LIMIT_AND_USE = Pattern.compile("([^,=]+)=(\\d+)\\((\\d+)\\)");

    private static final int MOST_NAMED = 20;

    private final String cluster;
    private final String clusterInReports;
    private final LimitPolicy policy;
    private final QosCatalogue catalogue;
    private final List<SlurmLimit> limits = new ArrayList<>();
    private final List<SlurmLimit> personal = new ArrayList<>();
    private final Map<ClusterAccount, Set<NetId>> users = new HashMap<>();
    private boolean showsRoot;

    /** For each remark, this holds the limits that it is about. */
    private final Map<String, Set<String>> remarks = new LinkedHashMap<>();

    ClusterLimits(String cluster, String clusterInReports, LimitPolicy policy, QosCatalogue catalogue) {
        this.cluster = cluster;
        this.clusterInReports = clusterInReports;
        this.policy = policy;
        this.catalogue = catalogue;
    }

    List<SlurmLimit> limits() {
        return limits;
    }

    List<SlurmLimit> personal() {
        return personal;
    }

    Map<ClusterAccount, Set<NetId>> users() {
        return users;
    }

    /** Under PrivateData=usage, sshare shows ordinary users only their own rows, and the accounts that they coordinate. */
    boolean showsRoot() {
        return showsRoot;
    }

    /** Names the limits that no report shows, and those that Slurm does not enforce, each with the reason. */
    List<String> remarks() {
        return remarks.entrySet().stream()
                .map(remark ->
                        "on " + cluster + ", " + remark.getKey() + ": " + Names.some(remark.getValue(), MOST_NAMED))
                .toList();
    }

    /** Adds the limits in sshare's rows. */
    void addAssociations(List<SlurmTable.Row> rows) {
        for (int at = 0; at < rows.size(); at++) {
            SlurmTable.Row row = rows.get(at);
            if (row.get("User").isEmpty()) {
                showsRoot |= row.get("Account").equals("root");
            } else {
                users.computeIfAbsent(
                                new ClusterAccount(clusterInReports, row.get("Account")), absent -> new HashSet<>())
                        .add(NetId.of(row.get("User")));
            }
            for (MatchResult limit :
                    LIMIT.matcher(row.get("GrpTRESMins")).results().toList()) {
                if (row.get("User").isEmpty()) {
                    addAccount(row, accountAndThoseBelow(rows, at), limit.group(1), limit.group(2));
                } else {
                    remark(
                            "no report shows a limit on one user",
                            limit.group(1) + " of " + row.get("User") + " in " + row.get("Account"));
                    addUser(row, limit.group(1), limit.group(2));
                }
            }
        }
    }

    /** sshare indents each account under its parent. The parent's counter includes the usage of the accounts below it. */
    private static Set<String> accountAndThoseBelow(List<SlurmTable.Row> rows, int at) {
        SlurmTable.Row top = rows.get(at);
        return Stream.concat(
                        Stream.of(top),
                        rows.subList(at + 1, rows.size()).stream()
                                .takeWhile(row -> row.indent("Account") > top.indent("Account")))
                .map(row -> row.get("Account"))
                .collect(Collectors.toSet());
    }

    private void addAccount(SlurmTable.Row row, Set<String> counted, String tres, String minutes) {
        String account = row.get("Account");
        String name = tres + " of the account " + account;
        measureOf(tres, name).ifPresent(measure -> {
            Set<String> qoses = catalogue.usableBy(cluster, counted);
            limits.add(new SlurmLimit(
                    new Allocation(
                            List.of(account),
                            Optional.of(clusterInReports),
                            measure,
                            seconds(minutes),
                            "slurm",
                            Optional.empty(),
                            Optional.empty(),
                            Set.of(),
                            modelOf(tres),
                            Optional.empty()),
                    seconds(Tres.valueOf(tres, row.get("GrpTRESRaw"))),
                    policy.decays(),
                    policy.reset(),
                    counted,
                    catalogue.commonFactor(qoses),
                    clusterEnforces(name) && accountEnforces(account, qoses, tres, name)));
        });
    }

    private void addUser(SlurmTable.Row row, String tres, String minutes) {
        String account = row.get("Account");
        Set<String> qoses = catalogue.usableBy(cluster, Set.of(account));
        boolean overridden = !qoses.isEmpty() && qoses.stream().allMatch(qos -> catalogue.hasLimit(qos, tres));
        measureOf(tres)
                .ifPresent(measure -> personal.add(new SlurmLimit(
                        new Allocation(
                                List.of(account),
                                Optional.of(clusterInReports),
                                measure,
                                seconds(minutes),
                                "slurm",
                                Optional.of(row.get("User") + " in " + account),
                                Optional.empty(),
                                Set.of(NetId.of(row.get("User"))),
                                modelOf(tres),
                                Optional.empty()),
                        seconds(Tres.valueOf(tres, row.get("GrpTRESRaw"))),
                        policy.decays(),
                        policy.reset(),
                        Set.of(account),
                        OptionalDouble.empty(),
                        policy.enforcesLimits() && !overridden)));
    }

    /** Adds the limits in the output of {@code scontrol show assoc_mgr}. */
    void addQoses(String records) {
        QOS_RECORD
                .matcher(records)
                .results()
                .forEach(qos -> LIMIT_AND_USE
                        .matcher(qos.group(2))
                        .results()
                        .forEach(limit -> addQos(qos.group(1), limit.group(1), limit.group(2), limit.group(3))));
    }

    private void addQos(String qos, String tres, String minutes, String usedMinutes) {
        String name = tres + " of the QOS " + qos;
        List<String> accounts = catalogue.accountsOf(cluster, qos);
        // A QOS without accounts is kept only if it has usage, as a partition's QOS does.
        if (accounts.isEmpty() && seconds(usedMinutes) == 0) {
            remark("no report shows the limit of a QOS that has no users and no usage", name);
            return;
        }
        // A job counts against its partition's QOS too, and its record does not name that one. So the rate of use is
        // known only if the accounts can use no other QOS.
        boolean sole = catalogue.usableBy(cluster, accounts).equals(Set.of(qos));
        measureOf(tres, name)
                .ifPresent(measure -> limits.add(new SlurmLimit(
                        new Allocation(
                                accounts,
                                Optional.of(clusterInReports),
                                measure,
                                seconds(minutes),
                                "qos:" + qos,
                                Optional.of("QOS " + qos),
                                Optional.empty(),
                                catalogue.usersOf(cluster, qos),
                                modelOf(tres),
                                Optional.empty()),
                        seconds(usedMinutes),
                        policy.decays() && catalogue.decays(qos),
                        policy.reset(),
                        Set.copyOf(accounts),
                        sole ? catalogue.commonFactor(Set.of(qos)) : OptionalDouble.empty(),
                        clusterEnforces(name))));
    }

    private boolean clusterEnforces(String name) {
        if (!policy.enforcesLimits()) {
            remark("Slurm enforces no limit, because AccountingStorageEnforce lacks \"limits\"", name);
        }
        return policy.enforcesLimits();
    }

    /** An account's limit counts as enforced if it stops the jobs of at least one QOS that the account may use. */
    private boolean accountEnforces(String account, Set<String> qoses, String tres, String name) {
        if (account.equals("root")) {
            remark("Slurm does not enforce a limit of the root account", name);
            return false;
        }
        List<String> overriding =
                qoses.stream().filter(qos -> catalogue.hasLimit(qos, tres)).toList();
        if (overriding.isEmpty()) {
            return true;
        }
        boolean everyJob = overriding.size() == qoses.size();
        remark(
                "Slurm does not enforce an account's limit " + (everyJob ? "for any job" : "for some jobs")
                        + ", because the job's QOS has a limit on the same resource, which overrides it",
                name + " (QOS " + String.join(" and ", overriding) + ")");
        return !everyJob;
    }

    private Optional<Measure> measureOf(String tres, String name) {
        Optional<Measure> measure = measureOf(tres);
        if (measure.isEmpty()) {
            remark("no report shows a limit on another resource than CPUs, GPUs or billing", name);
        }
        return measure;
    }

    private static Optional<Measure> measureOf(String tres) {
        return modelOf(tres).map(model -> Measure.GPU).or(() -> Optional.ofNullable(MEASURES.get(tres)));
    }

    private static Optional<String> modelOf(String tres) {
        return tres.startsWith(GPU_MODEL) ? Optional.of(tres.substring(GPU_MODEL.length())) : Optional.empty();
    }

    private void remark(String text, String limit) {
        remarks.computeIfAbsent(text, absent -> new LinkedHashSet<>()).add(limit);
    }

    private static long seconds(String minutes) {
        if (!minutes.matches("\\d{1,15}")) {
            throw Failure.failed("Slurm gives \"" + minutes + "\" where a number of minutes belongs");
        }
        return Long.parseLong(minutes) * 60;
    }
}
