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
import org.corehours.settings.AccountingSettings;
import org.jspecify.annotations.Nullable;

/** Asks a cluster's controller what the accounting database does not know: why a job waits, and the limits in force. */
public final class Controller {

    private static final int DEEPEST_TREE = 20;

    /**
     * A job as the controller has it now.
     *
     * @param expectedStart the scheduler's estimate in epoch seconds; it is negative if there is none
     */
    public record QueuedJob(String state, String reason, String dependency, long expectedStart) {}

    /**
     * One limit that is set.
     *
     * @param holder what has the limit, such as {@code the account chem}
     * @param key scontrol's name for it, such as {@code GrpTRESMins}
     * @param tres what it limits, such as {@code cpu}; it is empty for a limit on jobs or on time
     * @param used is negative if Slurm does not count it
     */
    public record Limit(String holder, String key, String tres, long most, long used) {
        private static final Pattern VALUE = Pattern.compile("(?:([^=]+)=)?(\\d{1,18})(?:\\((\\d{1,18})[.\\d]*\\))?");

        /** Reads words such as {@code GrpJobs=4(2)} and {@code GrpTRES=cpu=8(2),mem=N(0)}, where N means no limit. */
        static Stream<Limit> in(String text, String holder) {
            return Stream.of(StringUtils.split(text))
                    .flatMap(word -> Stream.of(StringUtils.split(StringUtils.substringAfter(word, '='), ','))
                            .map(VALUE::matcher)
                            .filter(Matcher::matches)
                            .map(value -> new Limit(
                                    holder,
                                    StringUtils.substringBefore(word, '='),
                                    Objects.toString(value.group(1), ""),
                                    Long.parseLong(value.group(2)),
                                    NumberUtils.toLong(value.group(3), -1))));
        }
    }

    private final SlurmQuery scontrol;
    private final Map<List<String>, String> answers = new HashMap<>();
    private final Host host;

    public Controller(AccountingSettings settings, Host host) {
        this.scontrol = SlurmQuery.scontrol(settings, host);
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
                        Moment.parse(field(fields, "StartTime"), zone).earlier()))
                .filter(job -> !job.state().isEmpty());
    }

    /** Returns the limits of a person in an account, of that account, and of the accounts above it. */
    public List<Limit> associationLimits(String cluster, String user, String account, String partition) {
        List<Limit> limits = new ArrayList<>();
        String level = account;
        for (int depth = 0; depth < DEEPEST_TREE && SlurmQuery.isPlain(level); depth++) {
            String name = level;
            level = "";
            for (String line : ask(cluster, "-o", "show", "assoc_mgr", "accounts=" + name, "flags=assoc")
                    .lines()
                    .toList()) {
                String owner = withoutNumber(field(line, "UserName"));
                if (field(line, "Account").equals(name) && owner.isEmpty()) {
                    Limit.in(line, "the account " + name).forEach(limits::add);
                    level = withoutNumber(field(line, "ParentAccount"));
                } else if (depth == 0
                        && owner.equals(user)
                        && List.of("", partition).contains(field(line, "Partition"))) {
                    Limit.in(line, user + " in the account " + name).forEach(limits::add);
                }
            }
        }
        return limits;
    }

    /** Returns the limits of a job's QOS and of its partitions' QOSes, as they apply to one person and account. */
    public List<Limit> qosLimits(String cluster, String qos, String partitions, String uid, String account) {
        Stream<String> ofPartitions = Stream.of(StringUtils.split(partitions, ','))
                .filter(SlurmQuery::isPlain)
                .map(partition -> field(ask(cluster, "-o", "show", "partition", partition), "QoS"));
        return Stream.concat(ofPartitions, Stream.of(qos))
                .filter(SlurmQuery::isPlain)
                .distinct()
                .flatMap(name -> {
                    String text = ask(cluster, "-o", "show", "assoc_mgr", "qos=" + name, "flags=qos");
                    String ofAccount = braces(
                            StringUtils.substringBetween(text, "Account Limits=", "User Limits="),
                            Pattern.quote(account));
                    String ofUser = braces(
                            StringUtils.substringAfter(text, "User Limits="),
                            "(?:[^\\s(]+\\()?" + Pattern.quote(uid) + "\\)?");
                    return Limit.in(
                            StringUtils.substringBefore(text, "Account Limits=") + " " + ofAccount + " " + ofUser,
                            "the QOS " + name);
                })
                .toList();
    }

    /** Returns what stands in the braces of {@code name={...}}. */
    private static String braces(@Nullable String text, String namePattern) {
        Matcher found =
                Pattern.compile("(?:^|\\s)" + namePattern + "=\\{([^}]*)}").matcher(Objects.toString(text, ""));
        return found.find() ? found.group(1) : "";
    }

    private static String field(String text, String key) {
        Matcher found = Pattern.compile("(?:^|\\s)" + key + "=(\\S*)").matcher(text);
        return found.find() ? found.group(1) : "";
    }

    private static String withoutNumber(String name) {
        return StringUtils.substringBefore(name, '(');
    }

    /** Returns the empty string if scontrol fails, because a job's record is worth showing without its answer. */
    private String ask(String cluster, String... arguments) {
        List<String> words = Stream.concat(
                        SlurmQuery.isPlain(cluster) ? Stream.of("-M", cluster) : Stream.empty(), Stream.of(arguments))
                .toList();
        return answers.computeIfAbsent(words, absent -> {
            try {
                return scontrol.ask(words.toArray(String[]::new));
            } catch (Failure e) {
                host.stop().check();
                return "";
            }
        });
    }
}
