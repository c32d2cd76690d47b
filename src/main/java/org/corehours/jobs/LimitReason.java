package org.corehours.jobs;

import static java.util.Objects.requireNonNull;
import static org.corehours.platform.Language.NUMBERS;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.corehours.slurm.Limit;

/**
 * One of Slurm's reasons that names a limit, such as {@code AssocGrpCPUMinutesLimit} or {@code QOSMaxGRESPerUser}.
 * There are over 150 of them, and each is made of the same few parts.
 *
 * @param kind {@code Grp} for a limit on several jobs together, {@code Max} or {@code Min}
 * @param resource Slurm's word in lower case, such as {@code cpu}, {@code jobs} or {@code wall}
 * @param minutes {@code Mins} for all use so far, {@code RunMins} for the running jobs' remaining time, or nothing
 * @param per {@code Job}, {@code Node}, {@code User}, {@code Account} or nothing
 */
record LimitReason(boolean ofQos, String kind, String resource, String minutes, String per) {
    static final String WHEN_RAISED =
            "It can start when the limit is raised, or the recorded use decays or is reset. Ask the account's sponsor or the administrators.";

    private static final Pattern PARTS = Pattern.compile("(Assoc|QOS)?(Grp|Max|Min)"
            + "(Cpu|CPU|Memory|Mem|Node|GRES|Billing|Energy|License|BB|Unknown|Jobs|SubmitJobs?|WallDuration|Wall)"
            + "(Run)?(Minutes|Mins)?(?:Per(Job|Node|User|Account))?(?:Limit|NotSatisfied)?");

    /** For each of Slurm's words, this has the resource in plain words, and how its name in a TRES list begins. */
    private static final Map<String, List<String>> RESOURCES = Map.ofEntries(
            Map.entry("cpu", List.of("CPUs", "cpu")),
            Map.entry("mem", List.of("memory", "mem")),
            Map.entry("node", List.of("nodes", "node")),
            Map.entry("gres", List.of("GPUs or other devices", "gres/")),
            Map.entry("billing", List.of("billing units", "billing")),
            Map.entry("energy", List.of("energy", "energy")),
            Map.entry("license", List.of("licences", "license/")),
            Map.entry("bb", List.of("burst buffer space", "bb/")),
            Map.entry("unknown", List.of("a resource", "")),
            Map.entry("jobs", List.of("running jobs", "")),
            Map.entry("submit", List.of("submitted jobs", "")),
            Map.entry("wall", List.of("run time", "")));

    static Optional<LimitReason> parse(String reason) {
        Matcher parts = PARTS.matcher(reason);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String word = parts.group(3).toLowerCase(Locale.ROOT);
        return Optional.of(new LimitReason(
                !"Assoc".equals(parts.group(1)),
                parts.group(2),
                RESOURCES.keySet().stream().filter(word::startsWith).findFirst().orElseThrow(),
                parts.group(5) == null ? "" : parts.group(4) == null ? "Mins" : "RunMins",
                Objects.toString(parts.group(6), "")));
    }

    /** Says which limit holds the job. */
    String cause() {
        String what = requireNonNull(RESOURCES.get(resource)).get(0);
        String holder = ofQos ? "its QOS" : "its account";
        if (kind.equals("Min")) {
            return "It asks for less than the minimum of %s that %s requires.".formatted(what, holder);
        }
        if (isFinal()) {
            return "It asks for more than %s allows %s: the limit is on %s%s."
                    .formatted(
                            holder,
                            per.equals("Job") ? "one job" : "on one node",
                            what,
                            minutes.isEmpty() ? "" : " multiplied by time");
        }
        if (isAboutTotalUse()) {
            return "An allocation holds it: %s has a limit on the total use of %s, and too little of it is left for this job."
                    .formatted(holder, what);
        }
        String whose = per.equals("User") ? " for each person" : per.equals("Account") ? " for each account" : "";
        return "A limit holds it: %s has a limit%s on %s%s."
                .formatted(
                        holder,
                        whose,
                        what,
                        minutes.isEmpty()
                                ? isTres() ? " in use at one time" : ""
                                : " multiplied by the running jobs' remaining time");
    }

    /** Says whether waiting will help. */
    String outlook() {
        if (isFinal()) {
            return "Waiting will not help: ask for " + (kind.equals("Min") ? "more" : "less")
                    + ", or use another QOS or partition.";
        }
        return isAboutTotalUse()
                ? WHEN_RAISED
                : "It can start when enough other jobs under that limit have ended, unless it exceeds the limit alone.";
    }

    /** Whether the job's own request breaks the limit, whatever other jobs do. */
    boolean isFinal() {
        return kind.equals("Min") || per.equals("Job") || per.equals("Node");
    }

    boolean limitsTheTimeOfOneJob() {
        return kind.equals("Max") && isFinal() && (resource.equals("wall") || !minutes.isEmpty());
    }

    boolean isAboutTotalUse() {
        return !isFinal() && (minutes.equals("Mins") || resource.equals("wall"));
    }

    /** Whether this reason can be about the limit. */
    boolean isAbout(Limit limit) {
        String counted = switch (resource) {
            case "jobs" -> "Jobs";
            case "submit" -> "SubmitJobs";
            case "wall" -> "Wall";
            default -> "TRES" + minutes;
        };
        String scope = kind.equals("Min") ? "PJ" : per.isEmpty() ? "" : "P" + per.charAt(0);
        return limit.key().equals(kind + counted + scope)
                && limit.tres()
                        .startsWith(requireNonNull(RESOURCES.get(resource)).get(1));
    }

    private boolean isTres() {
        return !List.of("jobs", "submit", "wall").contains(resource);
    }

    /** Writes each limit as {@code The limit of the account chem is 600 CPU-minutes (GrpTRESMins), with 612 used.} */
    static String describe(List<Limit> limits) {
        return limits.stream()
                .map(limit -> "The limit of %s is %s (%s)%s."
                        .formatted(
                                limit.holder(),
                                amount(limit.most(), limit),
                                limit.key(),
                                limit.used() < 0 ? "" : ", with " + NUMBERS.grouped(limit.used()) + " used"))
                .collect(Collectors.joining(" "));
    }

    /** Writes a number with the unit of a limit. */
    static String amount(long number, Limit limit) {
        boolean inMinutes = limit.key().contains("Mins");
        String unit = switch (limit.tres()) {
            case "" -> limit.key().contains("Wall") ? "minute" : "job";
            case "cpu" -> "CPU";
            case "gres/gpu" -> "GPU";
            case "mem" -> "MB";
            default -> limit.tres();
        };
        boolean takesPlural =
                inMinutes || List.of("minute", "job", "CPU", "GPU", "node").contains(unit);
        return NUMBERS.grouped(number) + " " + unit + (inMinutes ? "-minute" : "")
                + (takesPlural && number != 1 ? "s" : "");
    }
}
