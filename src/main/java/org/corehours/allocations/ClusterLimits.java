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
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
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
    private final List<Partition> partitions;
    private final Map<String, Supplier<AccountOnCluster>> accounts = new HashMap<>();
    private final List<SlurmLimit> limits = new ArrayList<>();
    private final List<SlurmLimit> personal = new ArrayList<>();
    private final Map<ClusterAccount, Set<NetId>> users = new HashMap<>();
    private boolean showsRoot;

    /** For each remark, this holds the limits that it is about. */
    private final Map<String, Set<String>> remarks = new LinkedHashMap<>();

    ClusterLimits(
            String cluster,
            String clusterInReports,
            LimitPolicy policy,
            QosCatalogue catalogue,
            Optional<List<Partition>> partitions) {
        if (partitions.isEmpty()) {
            remark(
                    "a partition's QOS may override an account's limit, because this command fails",
                    "scontrol show partition");
        }
        this.partitions = partitions.orElse(List.of());
        this.cluster = cluster;
        this.clusterInReports = clusterInReports;
        this.policy = policy;
        this.catalogue = catalogue;
    }

    List<SlurmLimit> limits() {
        return limits;
    }

    LimitPolicy policy() {
        return policy;
    }

    Optional<AccountOnCluster> account(String name) {
        return Optional.ofNullable(accounts.get(name)).map(Supplier::get);
    }

    /** The account's own limit on all of a resource. */
    Optional<SlurmLimit> limitOf(String account, Measure resource) {
        return limits.stream()
                .filter(limit -> !limit.allocation().isOfQos()
                        && limit.allocation().gpuModel().isEmpty())
                .filter(limit -> limit.allocation().resource() == resource
                        && limit.allocation().accounts().contains(account))
                .findFirst();
    }

    static String tresOf(Measure resource) {
        return MEASURES.keySet().stream()
                .filter(tres -> MEASURES.get(tres) == resource)
                .findFirst()
                .orElseThrow();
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
                int position = at;
                accounts.put(
                        row.get("Account"), () -> AccountOnCluster.of(rows, position, cluster, partitions, catalogue));
            } else {
                users.computeIfAbsent(
                                new ClusterAccount(clusterInReports, row.get("Account")), absent -> new HashSet<>())
                        .add(NetId.of(row.get("User")));
            }
            for (MatchResult limit :
                    LIMIT.matcher(row.get("GrpTRESMins")).results().toList()) {
                if (row.get("User").isEmpty()) {
                    addAccount(
                            AccountOnCluster.of(rows, at, cluster, partitions, catalogue),
                            limit.group(1),
                            limit.group(2));
                } else {
                    remark(
                            "no report shows a limit on one user",
                            limit.group(1) + " of " + row.get("User") + " in " + row.get("Account"));
                    addUser(
                            AccountOnCluster.of(rows, at, cluster, partitions, catalogue),
                            row.get("User"),
                            row.get("Partition"),
                            limit.group(1),
                            limit.group(2));
                }
            }
        }
    }

    private void addAccount(AccountOnCluster account, String tres, String minutes) {
        String name = tres + " of the account " + account.name();
        measureOf(tres, name)
                .ifPresent(measure -> limits.add(new SlurmLimit(
                        new Allocation(
                                List.of(account.name()),
                                Optional.of(clusterInReports),
                                measure,
                                seconds(minutes),
                                "slurm",
                                Optional.empty(),
                                Set.of(),
                                Set.of(),
                                modelOf(tres),
                                Optional.empty()),
                        cluster,
                        seconds(Tres.valueOf(tres, account.counters())),
                        policy.decays(),
                        policy.reset(),
                        account.counted(),
                        account.factor(),
                        clusterEnforces(name) && accountEnforces(account, tres, name))));
    }

    private void addUser(AccountOnCluster account, String user, String partition, String tres, String minutes) {
        measureOf(tres)
                .ifPresent(measure -> personal.add(new SlurmLimit(
                        new Allocation(
                                List.of(account.name()),
                                Optional.of(clusterInReports),
                                measure,
                                seconds(minutes),
                                "slurm",
                                Optional.of(user + " in " + account.name()
                                        + (partition.isEmpty() ? "" : " (partition " + partition + ")")),
                                Set.of(),
                                Set.of(NetId.of(user)),
                                modelOf(tres),
                                Optional.empty()),
                        cluster,
                        seconds(Tres.valueOf(tres, account.counters())),
                        policy.decays(),
                        policy.reset(),
                        Set.of(account.name()),
                        OptionalDouble.empty(),
                        policy.enforcesLimits() && !account.overridesOf(tres).forEveryJob())));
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
                                Set.of(),
                                catalogue.usersOf(cluster, qos),
                                modelOf(tres),
                                Optional.empty()),
                        cluster,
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

    /** An account's limit counts as enforced if it stops at least some of the jobs that the account may run. */
    private boolean accountEnforces(AccountOnCluster account, String tres, String name) {
        if (account.name().equals("root")) {
            remark("Slurm does not enforce a limit of the root account", name);
            return false;
        }
        AccountOnCluster.Overrides overrides = account.overridesOf(tres);
        if (!overrides.names().isEmpty()) {
            remark(
                    "Slurm does not enforce an account's limit "
                            + (overrides.forEveryJob() ? "for any job" : "for some jobs")
                            + ", because the job's QOS has a limit on the same resource, which overrides it",
                    name + " (" + String.join(" and ", overrides.names()) + ")");
        }
        return !overrides.forEveryJob();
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
