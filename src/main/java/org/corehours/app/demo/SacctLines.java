package org.corehours.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.zip.GZIPOutputStream;

/** Writes invented jobs as {@code sacct -X -P} prints them at a site that runs Jobstats. */
final class SacctLines {
    private static final String HEADER = "JobID|JobIDRaw|User|Cluster|Account|Partition|QOS|State|ExitCode|ElapsedRaw|"
            + "TimelimitRaw|NNodes|NCPUS|AllocTRES|Submit|Eligible|Start|End|NodeList|FailedNode|JobName|AdminComment\n";

    private static final long GB = 1L << 30;

    private SacctLines() {}

    static void write(List<Job> jobs, OutputStream out) throws IOException {
        out.write(HEADER.getBytes(UTF_8));
        for (Job job : jobs) {
            out.write(line(job).getBytes(UTF_8));
        }
    }

    private static String line(Job job) throws IOException {
        Habit habit = job.habit();
        Habit.Shape shape = habit.shape();
        boolean running = job.state() == Job.State.RUNNING;
        List<Object> fields = List.of(
                job.id(),
                job.number(),
                habit.netid(),
                shape.pool().cluster,
                habit.account(),
                shape.pool().partition,
                habit.qos(),
                job.state(),
                job.state() == Job.State.FAILED ? "1:0" : "0:0",
                job.elapsed(),
                shape.limitHours() * 60,
                shape.nodes(),
                shape.nodes() * shape.cpus(),
                tres(shape),
                job.batch().submit(),
                job.batch().submit(),
                job.start(),
                running ? "Unknown" : job.end(),
                String.join(",", job.nodes()),
                job.failedNode(),
                habit.name(),
                running ? "" : jobstats(job));
        StringJoiner line = new StringJoiner("|", "", "\n");
        fields.forEach(field -> line.add(field.toString()));
        return line.toString();
    }

    private static String tres(Habit.Shape shape) {
        int cpus = shape.nodes() * shape.cpus();
        int gpus = shape.nodes() * shape.gpus();
        return "billing=" + cpus + ",cpu=" + cpus
                + (gpus == 0 ? "" : ",gres/gpu:" + shape.pool().gpuModel() + "=" + gpus + ",gres/gpu=" + gpus)
                + ",mem=" + shape.nodes() * shape.gb() + "G,node=" + shape.nodes();
    }

    private static String jobstats(Job job) throws IOException {
        if (job.elapsed() < 60) {
            return "JS1:Short";
        }
        Random random = new Random(job.batch().seed() * job.number());
        Habit.Shape shape = job.habit().shape();
        StringJoiner nodes = new StringJoiner(",", "{", "}");
        job.nodes().forEach(node -> nodes.add("\"" + node + "\":" + nodeJson(job, random)));
        String json = "{\"nodes\":" + nodes + ",\"total_time\":" + job.elapsed() + ",\"gpus\":"
                + shape.nodes() * shape.gpus() + "}";
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(json.getBytes(UTF_8));
        }
        return "JS1:" + Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    private static String nodeJson(Job job, Random random) {
        Habit.Shape shape = job.habit().shape();
        Habit.Conduct conduct = job.habit().conduct();
        StringJoiner gpus = new StringJoiner(",", ",\"gpu_utilization\":{", "}").setEmptyValue("");
        for (int gpu = 0; gpu < shape.gpus(); gpu++) {
            gpus.add("\"" + gpu + "\":" + (gpu < conduct.gpusTouched() ? about(conduct.gpuBusy(), 100, random) : 0));
        }
        return "{\"total_memory\":" + shape.gb() * GB
                + ",\"used_memory\":" + about(conduct.memoryUsed(), shape.gb() * GB, random)
                + ",\"total_time\":" + about(conduct.cpuBusy(), shape.cpus() * job.elapsed(), random)
                + ",\"cpus\":" + shape.cpus() + gpus + "}";
    }

    /** Returns roughly that share of the whole, and never more than the whole. */
    private static long about(double share, long whole, Random random) {
        double spread = 0.3 * Math.min(share, 1 - share);
        return Math.round(whole * (share + spread * (2 * random.nextDouble() - 1)));
    }
}
