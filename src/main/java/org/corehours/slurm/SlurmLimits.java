package org.corehours.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.corehours.billing.Allocation;
import org.corehours.billing.SlurmLimit;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.sacct.text.Tres;
import org.corehours.settings.AccountingSettings;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;

/**
 * Reads the GrpTRESMins limits of accounts and QOSes. The usage is read from Slurm's counters and never computed here,
 * because Slurm blocks jobs by those counters.
 */
public final class SlurmLimits {
    private static final Map<Measure, String> TRES =
            new EnumMap<>(Map.of(Measure.CPU, "cpu", Measure.GPU, "gres/gpu", Measure.BILLING, "billing"));
    private static final Pattern QOS_RECORD =
            Pattern.compile("(?m)^ *QOS=(\\S+)\\(\\d+\\)\\s(?s:.*?)\\sGrpTRESMins=(\\S*)");
    private static final Pattern LIMIT_AND_USE = Pattern.compile("(\\d{1,15})\\((\\d{1,15})\\)");

    private final AccountingSettings settings;
    private final ClusterRules names;
    private final Host host;

    private record Qos(boolean decays, double factor, boolean limited) {}

    private record Policy(boolean decays, SlurmLimit.Reset reset) {}

    /** The QOSes that sacctmgr lists, and for each cluster and account, the QOSes that the account's users may use. */
    private record Catalogue(
            Map<String, Qos> qoses,
            Map<String, SortedMap<String, Set<String>>> usable,
            Map<List<String>, Set<NetId>> usersByClusterAndQos) {
        SortedMap<String, Set<String>> on(String cluster) {
            return usable.getOrDefault(cluster, new TreeMap<>());
        }

        Set<String> usableBy(String cluster, Collection<String> accounts) {
            return accounts.stream()
                    .flatMap(account -> on(cluster).getOrDefault(account, Set.of()).stream())
                    .collect(Collectors.toSet());
        }

        OptionalDouble commonFactor(Set<String> some) {
            double[] factors = some.stream()
                    .flatMap(name -> Stream.ofNullable(qoses.get(name)))
                    .mapToDouble(Qos::factor)
                    .distinct()
                    .toArray();
            return factors.length == 1 ? OptionalDouble.of(factors[0]) : OptionalDouble.empty();
        }
    }

    public SlurmLimits(AccountingSettings settings, ClusterRules names, Host host) {
        this.settings = settings;
        this.names = names;
        this.host = host;
    }

    /**
     * If a cluster cannot be asked, that is reported to {@code leftOut}, and the limits of the other clusters are still
     * returned.
     */
    public List<SlurmLimit> read(Consumer<String> leftOut) {
        String clusters = settings.namedClusters().isEmpty() ? "all" : String.join(",", settings.namedClusters());
        List<Map<String, String>> shares = table(
                "sshare",
                settings.sshare(),
                "Cluster,Account,User,GrpTRESMins,GrpTRESRaw",
                "-a",
                "-P",
                "-M",
                clusters,
                "-o",
                "");
        Catalogue catalogue = catalogue();
        Map<String, List<Map<String, String>>> byCluster = shares.stream()
                .filter(row -> cell(row, "User").isEmpty())
                .collect(Collectors.groupingBy(row -> cell(row, "Cluster"), TreeMap::new, Collectors.toList()));
        catalogue.usable().keySet().stream()
                .filter(cluster -> !byCluster.containsKey(cluster)
                        && (clusters.equals("all") || settings.namedClusters().contains(cluster)))
                .forEach(cluster -> leftOut.accept(cluster + ": sshare shows nothing for it"));
        List<SlurmLimit> limits = new ArrayList<>();
        byCluster.forEach((cluster, accounts) -> {
            try {
                Policy policy = policy(cluster);
                limits.addAll(Stream.concat(
                                ofAccounts(cluster, accounts, policy, catalogue), ofQoses(cluster, policy, catalogue))
                        .toList());
            } catch (Failure e) {
                host.stop().check();
                leftOut.accept(cluster + ": " + e.getMessage());
            }
        });
        return limits;
    }

    private Catalogue catalogue() {
        Map<String, Qos> qoses = new HashMap<>();
        for (Map<String, String> row : table(
                "sacctmgr",
                settings.sacctmgr(),
                "Name,Flags,UsageFactor,GrpTRESMins",
                "-P",
                "show",
                "qos",
                "format=")) {
            qoses.put(
                    cell(row, "Name"),
                    new Qos(
                            !cell(row, "Flags").contains("NoDecay"),
                            NumberUtils.toDouble(cell(row, "UsageFactor"), 1),
                            !cell(row, "GrpTRESMins").isEmpty()));
        }
        Map<String, SortedMap<String, Set<String>>> usable = new TreeMap<>();
        Map<List<String>, Set<NetId>> users = new HashMap<>();
        for (Map<String, String> row :
                table("sacctmgr", settings.sacctmgr(), "Cluster,Account,User,QOS", "-P", "show", "assoc", "format=")) {
            if (!cell(row, "User").isEmpty()) {
                List<String> own = List.of(StringUtils.split(cell(row, "QOS"), ','));
                own.forEach(qos -> users.computeIfAbsent(List.of(cell(row, "Cluster"), qos), absent -> new HashSet<>())
                        .add(NetId.of(cell(row, "User"))));
                usable.computeIfAbsent(cell(row, "Cluster"), absent -> new TreeMap<>())
                        .computeIfAbsent(cell(row, "Account"), absent -> new HashSet<>())
                        .addAll(own);
            }
        }
        return new Catalogue(qoses, usable, users);
    }

    private Policy policy(String cluster) {
        String config = scontrol("-M", cluster, "show", "config");
        if (!setting(config, "PriorityType").contains("multifactor")) {
            throw Failure.failed("Slurm counts usage only with PriorityType=priority/multifactor");
        }
        // The reset period NOW is treated as none, because it resets only once, when the controller starts.
        return new Policy(
                setting(config, "PriorityDecayHalfLife").matches(".*[1-9].*"),
                EnumUtils.getEnumIgnoreCase(
                        SlurmLimit.Reset.class, setting(config, "PriorityUsageResetPeriod"), SlurmLimit.Reset.NONE));
    }

    private static String setting(String config, String name) {
        Matcher line = Pattern.compile("(?m)^" + name + " *= *(.*)").matcher(config);
        if (!line.find()) {
            throw Failure.failed("scontrol show config does not give " + name);
        }
        return line.group(1).strip();
    }

    /**
     * sshare indents each account under its parent. The parent's counter includes the usage of the accounts below it.
     */
    private Stream<SlurmLimit> ofAccounts(
            String cluster, List<Map<String, String>> rows, Policy policy, Catalogue catalogue) {
        return IntStream.range(0, rows.size())
                .boxed()
                .flatMap(at -> TRES.entrySet().stream().flatMap(tres -> {
                    Map<String, String> row = rows.get(at);
                    String limit = Tres.valueOf(tres.getValue(), cell(row, "GrpTRESMins"));
                    if (limit.isEmpty()) {
                        return Stream.empty();
                    }
                    Set<String> counted = Stream.concat(
                                    Stream.of(row),
                                    rows.stream().skip(at + 1L).takeWhile(below -> depth(below) > depth(row)))
                            .map(each -> cell(each, "Account"))
                            .collect(Collectors.toSet());
                    Allocation allocation = new Allocation(
                            List.of(cell(row, "Account")),
                            Optional.of(names.name(cluster)),
                            tres.getKey(),
                            seconds(limit),
                            "slurm",
                            Optional.empty(),
                            Optional.empty(),
                            Set.of());
                    return Stream.of(new SlurmLimit(
                            allocation,
                            seconds(Tres.valueOf(tres.getValue(), cell(row, "GrpTRESRaw"))),
                            policy.decays(),
                            policy.reset(),
                            counted,
                            catalogue.commonFactor(catalogue.usableBy(cluster, counted))));
                }));
    }

    private Stream<SlurmLimit> ofQoses(String cluster, Policy policy, Catalogue catalogue) {
        if (catalogue.qoses().values().stream().noneMatch(Qos::limited)) {
            return Stream.empty();
        }
        List<SlurmLimit> limits = new ArrayList<>();
        for (MatchResult record : QOS_RECORD
                .matcher(scontrol("-M", cluster, "-o", "show", "assoc_mgr", "flags=qos"))
                .results()
                .toList()) {
            String name = record.group(1);
            List<String> accounts = catalogue.on(cluster).entrySet().stream()
                    .filter(account -> account.getValue().contains(name))
                    .map(Map.Entry::getKey)
                    .toList();
            // The job records here do not name their QOS, so the rate of use is known only if the accounts can use no
            // other QOS.
            boolean sole = catalogue.usableBy(cluster, accounts).equals(Set.of(name));
            boolean decays = policy.decays()
                    && Optional.ofNullable(catalogue.qoses().get(name))
                            .map(Qos::decays)
                            .orElse(true);
            TRES.forEach((measure, tres) -> {
                Matcher minutes = LIMIT_AND_USE.matcher(Tres.valueOf(tres, record.group(2)));
                if (minutes.matches()) {
                    limits.add(new SlurmLimit(
                            new Allocation(
                                    accounts,
                                    Optional.of(names.name(cluster)),
                                    measure,
                                    seconds(minutes.group(1)),
                                    "qos:" + name,
                                    Optional.of("QOS " + name),
                                    Optional.empty(),
                                    catalogue.usersByClusterAndQos().getOrDefault(List.of(cluster, name), Set.of())),
                            seconds(minutes.group(2)),
                            decays,
                            policy.reset(),
                            Set.copyOf(accounts),
                            sole ? catalogue.commonFactor(Set.of(name)) : OptionalDouble.empty()));
                }
            });
        }
        // A QOS without accounts is kept only if it has usage, as a partition's QOS does.
        return limits.stream().filter(limit -> !limit.counted().isEmpty() || limit.usedSeconds() > 0);
    }

    private static long seconds(String minutes) {
        if (!minutes.matches("\\d{1,15}")) {
            throw Failure.failed("Slurm gives \"" + minutes + "\" where a number of minutes belongs");
        }
        return Long.parseLong(minutes) * 60;
    }

    private String scontrol(String... arguments) {
        return new SlurmQuery("scontrol", settings.scontrol(), settings, host).ask(arguments);
    }

    /**
     * Appends the columns to the last argument, and reads the answer as a table. Lines that are not rows, such as
     * "CLUSTER: alpha", are skipped.
     */
    private List<Map<String, String>> table(String name, List<String> command, String columns, String... arguments) {
        arguments[arguments.length - 1] += columns;
        List<List<String>> lines = new SlurmQuery(name, command, settings, host)
                .ask(arguments)
                .lines()
                .map(line -> List.of(line.split("\\|", -1)))
                .toList();
        List<String> header = lines.stream()
                .filter(cells -> cells.containsAll(List.of(columns.split(","))))
                .findFirst()
                .orElseThrow(() -> Failure.failed(name + " printed no table with the columns " + columns));
        return lines.stream()
                .filter(cells -> cells.size() == header.size() && !cells.equals(header))
                .map(cells -> IntStream.range(0, cells.size())
                        .boxed()
                        .collect(Collectors.toMap(header::get, cells::get, (first, second) -> first)))
                .toList();
    }

    private static String cell(Map<String, String> row, String column) {
        return row.getOrDefault(column, "").strip();
    }

    private static int depth(Map<String, String> row) {
        return row.getOrDefault("Account", "").indexOf(cell(row, "Account"));
    }
}
