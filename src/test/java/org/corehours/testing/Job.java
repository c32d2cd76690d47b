package org.corehours.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** One invented job record, for an export with a header. */
public final class Job {
    private static final AtomicInteger IDS = new AtomicInteger(1000);

    private final Map<String, Object> fields = new LinkedHashMap<>();
    private long start;
    private long elapsed = 3600;
    private int cpus = 4;
    private int gpus;
    private int nodes = 1;
    private int memoryGb = 16;

    private Job(String user, String day) {
        fields.put("JobID", IDS.incrementAndGet());
        fields.put("User", user);
        fields.put("Cluster", "alder");
        fields.put("Account", "phys");
        fields.put("Partition", "cpu");
        fields.put("State", "COMPLETED");
        fields.put("AdminComment", "");
        start = LocalDate.parse(day).atTime(10, 0).toEpochSecond(ZoneOffset.UTC);
    }

    /** An hour on 4 CPUs of alder's partition cpu, from 10:00 UTC, under the account phys. */
    public static Job of(String user, String day) {
        return new Job(user, day);
    }

    /** Gives it an id that no other job has. */
    public Job withNewId() {
        return with("JobID", IDS.incrementAndGet());
    }

    /** Sets JobID, Cluster, Account, Partition, State, AdminComment or QOS. */
    public Job with(String column, Object value) {
        fields.put(column, value);
        return this;
    }

    public Job startingAt(long epochSecond) {
        start = epochSecond;
        return this;
    }

    public Job seconds(long length) {
        elapsed = length;
        return this;
    }

    public Job hours(long length) {
        return seconds(length * 3600);
    }

    public Job cpus(int count) {
        cpus = count;
        return this;
    }

    public Job gpus(int count) {
        gpus = count;
        return with("Partition", "gpu");
    }

    public Job nodes(int count) {
        nodes = count;
        return this;
    }

    public Job memoryGb(int amount) {
        memoryGb = amount;
        return this;
    }

    /** Adds a Jobstats summary for the size and length set so far, with every node alike. */
    public Job measured(double cpuBusy, double memoryUsed, double... gpuPercent) {
        long held = ((long) memoryGb << 30) / nodes;
        String loads = IntStream.range(0, gpuPercent.length)
                .mapToObj(gpu -> "\"" + gpu + "\":" + gpuPercent[gpu])
                .collect(Collectors.joining(","));
        String node = "{\"cpus\":" + cpus / nodes + ",\"total_time\":" + cpuBusy * elapsed * cpus / nodes
                + ",\"total_memory\":" + held + ",\"used_memory\":" + (long) (memoryUsed * held)
                + ",\"gpu_utilization\":{" + loads + "}}";
        return with(
                "AdminComment",
                jobstats(IntStream.range(0, nodes)
                        .mapToObj(n -> "\"n" + n + "\":" + node)
                        .collect(Collectors.joining(",", "{\"nodes\":{", "}}"))));
    }

    public static String jobstats(String json) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(json.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "JS1:" + Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    public static String export(Collection<Job> jobs) {
        boolean withQos = jobs.stream().anyMatch(job -> job.fields.containsKey("QOS"));
        if (withQos) {
            jobs.forEach(job -> job.fields.putIfAbsent("QOS", "normal"));
        }
        return "Submit|Start|End|ElapsedRaw|NCPUS|AllocTRES|JobID|User|Cluster|Account|Partition|State|AdminComment"
                + (withQos ? "|QOS\n" : "\n")
                + jobs.stream().map(job -> job + "\n").collect(Collectors.joining());
    }

    @Override
    public String toString() {
        String tres = "cpu=" + cpus + (gpus > 0 ? ",gres/gpu=" + gpus : "") + ",mem=" + memoryGb + "G,node=" + nodes;
        return Stream.concat(Stream.of(start, start, start + elapsed, elapsed, cpus, tres), fields.values().stream())
                .map(Object::toString)
                .collect(Collectors.joining("|"));
    }
}
