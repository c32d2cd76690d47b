package org.corehours.app.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Gives each job the nodes that are free first. Jobs therefore wait when the centre is busy, and no node is overfilled. */
final class Scheduler {
    /** This node kills most of its jobs from {@link #BAD_SINCE} on, although Slurm takes it for healthy. */
    private static final String BAD_NODE = "alder-c07";

    private static final long BAD_SINCE = seconds("2026-11-01T12:00:00Z");
    private static final double BAD_NODE_KILLS = 0.85;

    private static final List<Crash> CRASHES = List.of(
            new Crash("alder-m05", seconds("2026-03-19T02:41:10Z")),
            new Crash("birch-a02", seconds("2026-07-08T21:15:32Z")),
            new Crash("alder-c03", seconds("2026-11-12T03:07:45Z")),
            new Crash("alder-c03", seconds("2026-11-27T03:52:08Z")));

    private static final int REPAIR_SECONDS = 4 * 3600;
    private static final int FIRST_JOB_ID = 410_000;

    private record Crash(String node, long time) {}

    private final Map<Pool, List<Node>> pools = new EnumMap<>(Pool.class);
    private final List<Job> jobs = new ArrayList<>();
    private final long now;
    private int nextNumber = FIRST_JOB_ID;

    private Scheduler(Instant now) {
        this.now = now.getEpochSecond();
    }

    /** Returns the jobs that have started by {@code now}. */
    static List<Job> run(List<Batch> batches, Instant now) {
        Scheduler scheduler = new Scheduler(now);
        batches.stream().sorted(Comparator.comparingLong(Batch::submit)).forEach(scheduler::submit);
        return scheduler.jobs;
    }

    private void submit(Batch batch) {
        Random random = new Random(batch.seed());
        int array = nextNumber + batch.tasks() - 1;
        for (int task = 0; task < batch.tasks(); task++) {
            place(batch, batch.tasks() == 1 ? Integer.toString(array) : array + "_" + task, nextNumber++, random);
        }
    }

    private void place(Batch batch, String id, int number, Random random) {
        Habit.Shape shape = batch.habit().shape();
        long ready = batch.submit() + 1 + random.nextInt(30);
        List<Node> nodes = firstFree(shape, ready, random);
        List<String> names = nodes.stream().map(Node::name).sorted().toList();
        long start = Math.max(ready, nodes.get(nodes.size() - 1).firstTimeFor(shape));

        Habit.Conduct conduct = batch.habit().conduct();
        long length = Math.round(3600 * conduct.hours() * StrictMath.exp(0.35 * random.nextGaussian()));
        Job.State state = Job.State.COMPLETED;
        if (names.contains(BAD_NODE) && start >= BAD_SINCE && random.nextDouble() < BAD_NODE_KILLS) {
            state = Job.State.FAILED;
            length = length / 3;
        } else if (random.nextDouble() < conduct.failing()) {
            state = Job.State.FAILED;
            length = 5 + Math.round(length * random.nextDouble());
        }
        if (length >= shape.limitHours() * 3600L) {
            state = Job.State.TIMEOUT;
            length = shape.limitHours() * 3600L + random.nextInt(30);
        }

        Job job = cutShort(new Job(id, number, batch, names, start, start + length, state, ""));
        for (Node node : nodes) {
            node.hold(shape, start, node.name().equals(job.failedNode()) ? job.end() + REPAIR_SECONDS : job.end());
        }
        if (start < now) {
            jobs.add(job.end() > now ? new Job(id, number, batch, names, start, now, Job.State.RUNNING, "") : job);
        }
    }

    private List<Node> firstFree(Habit.Shape shape, long ready, Random random) {
        List<Node> nodes = pools.computeIfAbsent(shape.pool(), Scheduler::nodesOf);
        Collections.shuffle(nodes, random);
        nodes.sort(Comparator.comparingLong(node -> Math.max(ready, node.firstTimeFor(shape))));
        return List.copyOf(nodes.subList(0, shape.nodes()));
    }

    private static List<Node> nodesOf(Pool pool) {
        return new ArrayList<>(IntStream.rangeClosed(1, pool.nodes)
                .mapToObj(number -> new Node(pool, number))
                .toList());
    }

    /** Ends the job early if one of its nodes crashes. */
    private static Job cutShort(Job job) {
        for (Crash crash : CRASHES) {
            if (job.start() < crash.time()
                    && crash.time() < job.end()
                    && job.nodes().contains(crash.node())) {
                return new Job(
                        job.id(),
                        job.number(),
                        job.batch(),
                        job.nodes(),
                        job.start(),
                        crash.time(),
                        Job.State.NODE_FAIL,
                        crash.node());
            }
        }
        return job;
    }

    private static long seconds(String time) {
        return Instant.parse(time).getEpochSecond();
    }
}
