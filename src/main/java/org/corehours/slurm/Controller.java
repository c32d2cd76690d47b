package org.corehours.slurm;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.records.text.Moment;
import org.corehours.records.text.Tres;
import org.corehours.records.text.Values;
import org.corehours.settings.AccountingSettings;
import org.jspecify.annotations.Nullable;

/** Asks a cluster's controller what the accounting database does not know: why a job waits, and the limits in force. */
public final class Controller {

    private static final int DEEPEST_TREE = 20;
    private static final Pattern NODE_START = Pattern.compile("(?m)^(?=NodeName=)");

    /**
     * A job as the controller has it now.
     *
     * @param expectedStart the scheduler's estimate in epoch seconds; it is negative if there is none
     */
    public record QueuedJob(String state, String reason, String dependency, long expectedStart, Request request) {}

    /**
     * What a job asks for.
     *
     * @param partition may name several, with commas between them, and so may {@code qos}
     * @param tres a list such as {@code cpu=4,mem=16G}
     * @param seconds the time limit; it is 0 or less if there is none, and so is the {@code --time-min} in {@code leastSeconds}
     */
    public record Request(String account, String partition, String qos, String tres, long seconds, long leastSeconds) {
        public List<String> partitions() {
            return List.of(StringUtils.split(partition, ','));
        }

        public boolean hasAlternatives() {
            return partition.contains(",") || qos.contains(",");
        }

        /** Returns the amount as limits count it, with memory in MB. It is 0 if the job asks for none. */
        public long amountOf(String resource) {
            String amount = Tres.valueOf(resource, tres);
            return Math.max(0, resource.equals("mem") ? Values.size(amount) >> 20 : Values.count(amount));
        }
    }

    private final SlurmQuery scontrol;
    private final SlurmQuery sacctmgr;
    private final Map<String, String> answers = new HashMap<>();
    private final Host host;

    public Controller(AccountingSettings settings, Host host) {
        this.scontrol = SlurmQuery.scontrol(settings, host);
        this.sacctmgr = SlurmQuery.sacctmgr(settings, host);
        this.host = host;
    }

    /**
     * The result is empty if the controller does not answer, or does not show the job to this user.
     *
     * @param whole the id of the job, or of its array
     * @param name the job's name, which scontrol prints unescaped before the fields that are read here
     */
    public Optional<QueuedJob> job(String cluster, String whole, String rawId, String name, ZoneId zone) {
        String text = "\n" + ask(cluster, "show", "job", whole).replace("JobName=" + name + "\n", "\n");
        String fields = StringUtils.substringAfter(text, "\nJobId=" + rawId + " ");
        return Optional.of(new QueuedJob(
                        field(fields, "JobState"),
                        field(fields, "Reason"),
                        field(fields, "Dependency").replace("(null)", ""),
                        Moment.parse(field(fields, "StartTime"), zone).earlier(),
                        new Request(
                                field(fields, "Account").replace("(null)", ""),
                                field(fields, "Partition"),
                                field(fields, "QOS").replace("(null)", ""),
                                // The field is called ReqTRES from Slurm 23.02 on.
                                field(fields, "(?:Req)?TRES"),
                                Values.seconds(field(fields, "TimeLimit")),
                                Values.seconds(field(fields, "TimeMin")))))
                .filter(job -> !job.state().isEmpty());
    }

    /** Returns the limits of a person in an account, and those of the accounts from there up that apply to a job. */
    public List<Limit> associationLimits(String cluster, String user, Request request) {
        List<Limit> limits = new ArrayList<>();
        String level = request.account();
        for (int depth = 0; depth < DEEPEST_TREE && SlurmQuery.isPlain(level); depth++) {
            String name = level;
            List<String> lines = ask(cluster, "-o", "show", "assoc_mgr", "accounts=" + name, "flags=assoc")
                    .lines()
                    .filter(line -> field(line, "Account").equals(name))
                    .toList();
            if (depth == 0) {
                limits.addAll(personalLimits(lines, user, request));
            }
            String own = lines.stream()
                    .filter(line -> field(line, "UserName").isEmpty())
                    .findFirst()
                    .orElse("");
            // An account's Max limits are only defaults, which scontrol shows again with each person who inherits them.
            Limit.in(own, Limit.ACCOUNT + name)
                    .filter(limit -> limit.key().startsWith("Grp"))
                    .forEach(limits::add);
            level = withoutNumber(field(own, "ParentAccount"));
        }
        return limits;
    }

    /** In a partition for which a person has an association, Slurm uses that one in place of their general one. */
    private static List<Limit> personalLimits(List<String> lines, String user, Request request) {
        Map<String, String> byPartition = new HashMap<>();
        lines.stream()
                .filter(line -> !user.isEmpty()
                        && withoutNumber(field(line, "UserName")).equals(user))
                .forEach(line -> byPartition.put(field(line, "Partition"), line));
        return Stream.of(request.partition().split(",", -1))
                .map(partition -> byPartition.containsKey(partition) ? partition : "")
                .distinct()
                .flatMap(partition -> Limit.in(
                        byPartition.getOrDefault(partition, ""),
                        user + " in " + Limit.ACCOUNT + request.account()
                                + (partition.isEmpty() ? "" : " and the partition " + partition)))
                .toList();
    }

    /** Whether AccountingStorageEnforce is known to have {@code safe}. */
    public boolean enforcesSafely(String cluster) {
        return new SlurmConfig(ask(cluster, "show", "config"))
                .get("AccountingStorageEnforce")
                .orElse("")
                .contains("safe");
    }

    /** Returns the factor by which {@code safe} multiplies a time limit. It is 1 unless the QOS is known to have UsageFactorSafe. */
    public double safeFactor(String qos) {
        return withFlag(qos, "UsageFactorSafe")
                .map(row -> NumberUtils.toDouble(row.get("UsageFactor"), 1))
                .orElse(1.0);
    }

    public boolean overridesPartitions(String qos) {
        return withFlag(qos, "OverPartQOS").isPresent();
    }

    private Optional<SlurmTable.Row> withFlag(String qos, String flag) {
        try {
            return SlurmTable.ask(sacctmgr, "Name,Flags,UsageFactor", "-P", "show", "qos", "format=").stream()
                    .filter(row ->
                            row.get("Name").equals(qos) && row.get("Flags").contains(flag))
                    .findFirst();
        } catch (Failure e) {
            host.stop().check();
            return Optional.empty();
        }
    }

    /** Returns a partition's MaxTime in seconds. It is negative if there is none, or none is known. */
    public long longestTime(String cluster, String partition) {
        return Values.seconds(field(partition(cluster, partition), "MaxTime"));
    }

    private String partition(String cluster, String name) {
        return SlurmQuery.isPlain(name) ? ask(cluster, "-o", "show", "partition", name) : "";
    }

    /**
     * Returns how many CPUs Slurm counts for each core of each node. ThreadsPerCore does not show that, because a site
     * can give Slurm one CPU for a core that has two threads.
     */
    public Map<String, Integer> cpusForEachCore(String cluster) {
        Map<String, Integer> nodes = new HashMap<>();
        for (String node : NODE_START.split(askAfresh(cluster, "show", "nodes"), -1)) {
            int cores = NumberUtils.toInt(field(node, "Sockets")) * NumberUtils.toInt(field(node, "CoresPerSocket"));
            int cpus = NumberUtils.toInt(field(node, "CPUTot"));
            int threads = cores > 0 && cpus > 0
                    ? Math.max(1, cpus / cores)
                    : NumberUtils.toInt(field(node, "ThreadsPerCore"));
            if (threads > 0) {
                nodes.put(field(node, "NodeName"), threads);
            }
        }
        return nodes;
    }

    /** Returns the limits of a job's QOS and of its partitions' QOSes, as they apply to one person and account. */
    public List<Limit> qosLimits(String cluster, String uid, Request request) {
        Stream<String> ofPartitions = request.partitions().stream().map(name -> field(partition(cluster, name), "QoS"));
        return Stream.concat(ofPartitions, Stream.of(StringUtils.split(request.qos(), ',')))
                .filter(SlurmQuery::isPlain)
                .distinct()
                .flatMap(name -> {
                    String text = ask(cluster, "-o", "show", "assoc_mgr", "qos=" + name, "flags=qos");
                    String ofAccount = braces(
                            StringUtils.substringBetween(text, "Account Limits=", "User Limits="),
                            Pattern.quote(request.account()));
                    String ofUser = braces(
                            StringUtils.substringAfter(text, "User Limits="),
                            "(?:[^\\s(]+\\()?" + Pattern.quote(uid) + "\\)?");
                    return Limit.in(
                            StringUtils.substringBefore(text, "Account Limits=") + " " + ofAccount + " " + ofUser,
                            Limit.QOS + name);
                })
                .toList();
    }

    /** Returns what stands in the braces of {@code name={...}}. */
    private static String braces(@Nullable String text, String namePattern) {
        Matcher found =
                Pattern.compile("(?:^|\\s)" + namePattern + "=\\{([^}]*)}").matcher(Objects.toString(text, ""));
        return found.find() ? found.group(1) : "";
    }

    static String field(String text, String key) {
        Matcher found = Pattern.compile("(?:^|\\s)" + key + "=(\\S*)").matcher(text);
        return found.find() ? found.group(1) : "";
    }

    private static String withoutNumber(String name) {
        return StringUtils.substringBefore(name, '(');
    }

    private String ask(String cluster, String... arguments) {
        return answers.computeIfAbsent(
                cluster + " " + String.join(" ", arguments), absent -> askAfresh(cluster, arguments));
    }

    /** Returns the empty string if scontrol fails, because a job's record is worth showing without its answer. */
    private String askAfresh(String cluster, String... arguments) {
        Stream<String> selection = SlurmQuery.isPlain(cluster) ? Stream.of("-M", cluster) : Stream.empty();
        try {
            // The user's own SLURM_TIME_FORMAT could give a time such as "Tomorr 09:00".
            return scontrol.askWith(
                    Map.of("SLURM_TIME_FORMAT", "%s"),
                    Stream.concat(selection, Stream.of(arguments)).toArray(String[]::new));
        } catch (Failure e) {
            host.stop().check();
            return "";
        }
    }
}
