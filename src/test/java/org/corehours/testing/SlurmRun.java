package org.corehours.testing;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run in slurmdbd, with its steps. Its record depends on the moment at which it is asked for. Times are epoch seconds. */
public final class SlurmRun {
    public static final String HEADER =
            "JobID|JobIDRaw|User|Cluster|Account|Partition|QOS|State|Submit|Eligible|Start|End"
                    + "|ElapsedRaw|TimelimitRaw|NNodes|NCPUS|AllocTRES|NTasks|TotalCPU|MaxRSS";

    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;

    private record Step(String name, long start, long end, double busy) {}

    private String user;
    private final List<Step> steps = new ArrayList<>();
    private String id;
    private final String rawId;
    private String cluster = "alder";
    private String account = "chem";
    private String partition = "cpu";
    private String qos = "normal";
    private String state = "COMPLETED";
    private long submit;
    private long start;
    private long length = 10 * HOUR;
    private long limit = 3 * DAY;
    private long recorded;
    private int cpus = 10;
    private int gpus;

    /** Ten hours on 10 CPUs of alder, under the account chem and with a limit of three days. It did not wait. */
    public SlurmRun(long id, String user, long start) {
        this.id = Long.toString(id);
        this.rawId = this.id;
        this.user = user;
        this.submit = start;
        this.start = start;
    }

    /** The first second of a day in UTC. */
    public static long midnight(LocalDate day) {
        return day.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    }

    /** Makes it a task of an array. It keeps its JobIDRaw. */
    public SlurmRun task(long array, int number) {
        id = array + "_" + number;
        return this;
    }

    /** sacctmgr has renamed its user. */
    public SlurmRun ownedBy(String name) {
        user = name;
        return this;
    }

    public SlurmRun on(String name) {
        cluster = name;
        return this;
    }

    public SlurmRun under(String name) {
        account = name;
        return this;
    }

    public SlurmRun partition(String name) {
        partition = name;
        return this;
    }

    public SlurmRun qos(String name) {
        qos = name;
        return this;
    }

    /** Sets the State that it has once it has ended. */
    public SlurmRun endingAs(String name) {
        state = name;
        return this;
    }

    public SlurmRun submittedAt(long second) {
        submit = second;
        return this;
    }

    /** Moves the start, and keeps Submit and the length. */
    public SlurmRun startingAt(long second) {
        start = second;
        return this;
    }

    public SlurmRun seconds(long count) {
        length = count;
        return this;
    }

    public SlurmRun hours(long count) {
        return seconds(count * HOUR);
    }

    public SlurmRun limitHours(long count) {
        limit = count * HOUR;
        return this;
    }

    public SlurmRun cpus(int count) {
        cpus = count;
        return this;
    }

    /** The GPUs are H100s. */
    public SlurmRun gpus(int count) {
        gpus = count;
        return this;
    }

    /** slurmdbd never hears of its end, so it becomes a runaway. */
    public SlurmRun neverEnding() {
        return seconds(Integer.MAX_VALUE);
    }

    /** Mends a runaway as sacctmgr does, which sets its end to its start. */
    public SlurmRun mend() {
        return seconds(0);
    }

    /** Its record is late, and reaches slurmdbd at the start of this day. */
    public SlurmRun recordedOn(LocalDate day) {
        recorded = midnight(day);
        return this;
    }

    /** Replaces its steps by equally long ones that follow each other, and keep these shares of its CPUs busy. */
    public SlurmRun busy(double... shares) {
        steps.clear();
        for (int at = 0; at < shares.length; at++) {
            step("" + at, start + length * at / shares.length, start + length * (at + 1) / shares.length, shares[at]);
        }
        return this;
    }

    public SlurmRun step(String name, long from, long to, double busy) {
        steps.add(new Step(name, from, to, busy));
        return this;
    }

    public String id() {
        return id;
    }

    public String user() {
        return user;
    }

    public String account() {
        return account;
    }

    public String cluster() {
        return cluster;
    }

    public long submit() {
        return submit;
    }

    public long end() {
        return start + length;
    }

    /** Whether slurmdbd has a record in which it has started. */
    public boolean isKnownAt(long now) {
        return recorded <= now && Math.max(submit, start) < now;
    }

    /** Whether {@code sacct -S from -E to} lists it. Start plays no part in that. */
    public boolean isListedIn(long from, long to, long now) {
        return isKnownAt(now) && submit < to && (end() >= from || end() >= now);
    }

    /** Whether {@code sacct -j} gives it for one of these ids. */
    public boolean isMeantBy(Collection<String> ids) {
        return ids.contains(id) || ids.contains(rawId) || ids.contains(id.split("_")[0]);
    }

    /** What it should count for between two seconds. A runaway counts up to its time limit. */
    public long cpuSecondsIn(long from, long to, long now) {
        boolean isRunaway = end() >= now && now - start > limit + DAY;
        long until = isRunaway ? start + limit : Math.min(end(), now);
        return Math.max(0, Math.min(until, to) - Math.max(from, Math.max(submit, start))) * cpus;
    }

    public long hoursIn(LocalDate first, LocalDate dayAfter, Instant now) {
        return cpuSecondsIn(midnight(first), midnight(dayAfter), now.getEpochSecond()) / HOUR;
    }

    /** Its line as {@code sacct -X} prints it. */
    public String line(long now) {
        return line(now, 0);
    }

    /** Its line, followed by those of the steps that overlap a window. Its TotalCPU is the sum of those steps. */
    public List<String> linesWithSteps(long from, long to, long now) {
        List<Step> shown = steps.stream()
                .filter(step -> step.start < Math.min(to, now) && (step.end >= from || step.end >= now))
                .toList();
        return Stream.concat(
                        Stream.of(line(
                                now,
                                shown.stream()
                                        .mapToLong(step -> used(step, now))
                                        .sum())),
                        shown.stream().map(step -> line(step, now)))
                .toList();
    }

    private long used(Step step, long now) {
        return step.end >= now ? 0 : (long) (step.busy * cpus * (step.end - step.start));
    }

    private String line(long now, long cpuSeconds) {
        return join(
                id,
                rawId,
                user,
                cluster,
                account,
                partition,
                qos,
                times(state, submit, start, end(), now),
                limit / 60,
                1,
                cpus,
                allocated(),
                "",
                duration(cpuSeconds),
                "");
    }

    private String line(Step step, long now) {
        return join(
                id + "." + step.name,
                rawId + "." + step.name,
                "",
                cluster,
                account,
                "",
                "",
                times("COMPLETED", step.start, step.start, step.end, now),
                "",
                1,
                cpus,
                allocated(),
                1,
                duration(used(step, now)),
                step.end >= now ? "" : "8G");
    }

    private static String times(String lastState, long submit, long start, long end, long now) {
        return end >= now
                ? join("RUNNING", submit, submit, start, "Unknown", now - start)
                : join(lastState, submit, submit, start, end, end - start);
    }

    private String allocated() {
        return "cpu=" + cpus + (gpus == 0 ? "" : ",gres/gpu:h100=" + gpus + ",gres/gpu=" + gpus) + ",mem=16G,node=1";
    }

    private static String duration(long seconds) {
        return "%d-%02d:%02d:%02d".formatted(seconds / DAY, seconds / HOUR % 24, seconds / 60 % 60, seconds % 60);
    }

    private static String join(Object... cells) {
        return Stream.of(cells).map(Object::toString).collect(Collectors.joining("|"));
    }
}
