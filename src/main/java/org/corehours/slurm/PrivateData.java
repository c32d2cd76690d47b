package org.corehours.slurm;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;

/**
 * Finds out what Slurm's PrivateData hides. Under {@code PrivateData=jobs}, sacct shows an ordinary user only their own
 * jobs, and gives no warning.
 */
public final class PrivateData {
    /** From 26.05 on, sacctmgr shows the PrivateData of slurm.conf as if it were slurmdbd's. */
    private static final int FIRST_YEAR_OF_WRONG_SETTING = 26;

    private static final Pattern VERSION = Pattern.compile("(?m)^SLURM_VERSION *= *(\\d{2})\\.");
    private static final int DAYS_SEARCHED = 120;

    private final AccountingSettings settings;
    private final Host host;

    public PrivateData(AccountingSettings settings, Host host) {
        this.settings = settings;
        this.host = host;
    }

    /** If this user cannot see everyone's jobs, returns the problem and how to fix it. */
    public Optional<String> problem() {
        String both = sacctmgr("show", "config");
        SlurmConfig config = slurmdbdIn(both);
        boolean settingIsShown = showsSetting(both);
        if (settingIsShown && !config.get("PrivateData").orElse("").contains("jobs")) {
            return Optional.empty();
        }
        String user = SlurmLogin.name(settings, host);
        try {
            if (isPrivileged(user, config) || (!settingIsShown && seesOtherUsersJobs(user))) {
                return Optional.empty();
            }
        } catch (Failure e) {
            host.stop().check();
            return Optional.of("slurmdbd " + (settingIsShown ? "has" : "may have") + " PrivateData=jobs, and what "
                    + user + " may see is not known: " + e.getMessage());
        }
        String reason = settingIsShown
                ? "slurmdbd has PrivateData=jobs, so sacct hides other people's jobs from " + user
                : "slurmdbd has PrivateData=jobs, or hardly anyone has run a job: for the last " + DAYS_SEARCHED
                        + " days, sacct shows " + user
                        + " only one person's jobs, or those of accounts that they coordinate";
        return Optional.of(
                reason + "; an administrator can run: sacctmgr modify user " + user + " set AdminLevel=Operator");
    }

    /** Says why ordinary users cannot be assumed to see each other's jobs and usage. It fails if sacctmgr does. */
    public Optional<String> hiddenByDatabase() {
        String both = sacctmgr("show", "config");
        Optional<String> shown = hidingSetting(both);
        if (shown.isPresent() || showsSetting(both)) {
            return shown;
        }
        String user = SlurmLogin.name(settings, host);
        return !isPrivileged(user, slurmdbdIn(both)) && seesOtherUsersJobs(user)
                ? Optional.empty()
                : Optional.of("may have PrivateData=jobs, which this version of Slurm does not show to " + user);
    }

    /** The controller has a PrivateData of its own, for squeue and sshare. An empty name means the local cluster. */
    public Optional<String> hiddenByController(String cluster) {
        SlurmQuery scontrol = SlurmQuery.scontrol(settings, host);
        return hidingSetting(
                cluster.isEmpty() ? scontrol.ask("show", "config") : scontrol.ask("-M", cluster, "show", "config"));
    }

    /** Returns the clusters whose jobs are read. An empty name means the local cluster. */
    public List<String> clusters() {
        List<String> clusters = settings.namedClusters().isEmpty()
                ? names(sacctmgr("-n", "-P", "show", "cluster", "format=Cluster")).stream()
                        .filter(SlurmQuery::isPlain)
                        .sorted()
                        .toList()
                : settings.namedClusters();
        return clusters.isEmpty() ? List.of("") : clusters;
    }

    private static Optional<String> hidingSetting(String config) {
        return new SlurmConfig(config)
                .all("PrivateData")
                .filter(value -> value.contains("jobs") || value.contains("usage"))
                .findFirst()
                .map(value -> "has PrivateData=" + value);
    }

    /** slurm.conf's settings come first. They have a PrivateData of their own, which does not affect sacct. */
    private static SlurmConfig slurmdbdIn(String both) {
        return new SlurmConfig(both.substring(Math.max(0, both.indexOf("SlurmDBD configuration"))));
    }

    private static boolean showsSetting(String both) {
        return VERSION.matcher(both)
                .results()
                .allMatch(version -> Integer.parseInt(version.group(1)) < FIRST_YEAR_OF_WRONG_SETTING);
    }

    private boolean isPrivileged(String user, SlurmConfig config) {
        if (user.equals("root") || config.get("SlurmUser(?:Id)?").orElse("").startsWith(user + "(")) {
            return true;
        }
        String level =
                sacctmgr("-n", "-P", "show", "user", user, "format=AdminLevel").toLowerCase(Locale.ROOT);
        return level.contains("operator") || level.contains("administrator");
    }

    /**
     * Whether sacct shows a job that PrivateData would hide, which proves that it is off. Jobs of two different people
     * are needed, because a wrapper may run sacct as one of them.
     */
    private boolean seesOtherUsersJobs(String user) {
        Predicate<String> foreign = accountsNotCoordinatedBy(user);
        int step = settings.sliceDays();
        Stream<List<String>> slices = IntStream.iterate(0, day -> day < DAYS_SEARCHED, day -> day + step)
                .mapToObj(day -> List.of("now-" + Math.min(day + step, DAYS_SEARCHED) + "days", "now-" + day + "days"));
        Set<String> people = new HashSet<>();
        Set<String> strangers = new HashSet<>();
        // On a busy cluster, the last minute is enough.
        return Stream.concat(Stream.of(List.of("now-1minutes", "now")), slices)
                .flatMap(
                        window -> usersAndAccounts(window.get(0), window.get(1)).lines())
                .map(line -> line.split("\\|"))
                .filter(job -> job.length == 2 && !job[0].isEmpty())
                .anyMatch(job -> {
                    people.add(job[0]);
                    if (!job[0].equals(user) && foreign.test(job[1])) {
                        strangers.add(job[0]);
                    }
                    return people.size() > 1 && !strangers.isEmpty();
                });
    }

    /**
     * A coordinator still sees the jobs of a deleted account below their own. For a coordinator, only accounts that
     * sacctmgr still lists are therefore accepted.
     */
    private Predicate<String> accountsNotCoordinatedBy(String user) {
        Set<String> coordinated = names(sacctmgr("-n", "-P", "show", "user", user, "withcoord", "format=Coordinator"));
        if (coordinated.isEmpty()) {
            return account -> true;
        }
        Set<String> listed = names(sacctmgr("-n", "-P", "show", "account", "format=Account"));
        return account -> listed.contains(account) && !coordinated.contains(account);
    }

    private String usersAndAccounts(String start, String end) {
        String clusters = settings.clusters().isEmpty() ? "-L" : "-M" + String.join(",", settings.clusters());
        return SlurmQuery.sacct(settings, host)
                .ask("-a", clusters, "-X", "-n", "-P", "-S", start, "-E", end, "-o", "User,Account");
    }

    private static Set<String> names(String list) {
        return Arrays.stream(list.split("[,\r\n]"))
                .filter(name -> !name.isBlank())
                .collect(toSet());
    }

    private String sacctmgr(String... arguments) {
        return SlurmQuery.sacctmgr(settings, host).ask(arguments);
    }
}
