package org.corehours.app.demo;

import java.util.Locale;

/** A set of identical nodes. The sums of the CPUs and GPUs are the capacities in the demo's {@code site.yml}. */
enum Pool {
    CPU("alder", "cpu", "c", 12, 32, 0),
    MPI("alder", "mpi", "m", 6, 64, 0),
    A100("birch", "gpu", "a", 2, 32, 4),
    L40S("birch", "gpu", "l", 1, 32, 4),
    H100("birch", "h100", "h", 2, 32, 4);

    final String cluster;
    final String partition;
    final int nodes;
    final int cpus;
    final int gpus;
    private final String letter;

    Pool(String cluster, String partition, String letter, int nodes, int cpus, int gpus) {
        this.cluster = cluster;
        this.partition = partition;
        this.letter = letter;
        this.nodes = nodes;
        this.cpus = cpus;
        this.gpus = gpus;
    }

    String nodeName(int number) {
        return cluster + "-" + letter + (number < 10 ? "0" : "") + number;
    }

    String gpuModel() {
        return name().toLowerCase(Locale.ROOT);
    }
}
