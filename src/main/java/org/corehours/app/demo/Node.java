package org.corehours.app.demo;

import java.util.Arrays;

/** One node, which knows when each of its slots becomes free. A slot is a GPU, or on other nodes a CPU with its memory. */
final class Node {
    private static final int GB_FOR_EACH_CPU = 8;

    private final String name;

    /** The times at which the slots become free, in ascending order. */
    private final long[] freeAt;

    Node(Pool pool, int number) {
        this.name = pool.nodeName(number);
        this.freeAt = new long[pool.gpus > 0 ? pool.gpus : pool.cpus];
    }

    String name() {
        return name;
    }

    long firstTimeFor(Habit.Shape shape) {
        return freeAt[slots(shape) - 1];
    }

    /** Takes the slots that became free last before the start, which leaves the others to smaller jobs. */
    void hold(Habit.Shape shape, long start, long until) {
        int free = 0;
        while (free < freeAt.length && freeAt[free] <= start) {
            free++;
        }
        Arrays.fill(freeAt, free - slots(shape), free, until);
        Arrays.sort(freeAt);
    }

    private static int slots(Habit.Shape shape) {
        return shape.gpus() > 0 ? shape.gpus() : Math.max(shape.cpus(), shape.gb() / GB_FOR_EACH_CPU);
    }
}
