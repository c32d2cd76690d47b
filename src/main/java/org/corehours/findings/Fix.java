package org.corehours.findings;

import java.util.EnumSet;
import java.util.List;

/**
 * One change that is safe for each of a finding's worst jobs. Its lines ask for no more than any of those jobs held,
 * and for no less than any of them needed.
 *
 * @param amount the amount that would be enough: GPUs on a node, CPUs, tasks, GB or minutes; for jobs that were stopped early, the highest percentage of the time limit that one of them used
 * @param seen the figure that the advice is based on: the amount that was held, or the highest peak in GB
 * @param lines the {@code #SBATCH} lines; there are none if the jobs' layout is not known, or they differ too much
 */
public record Fix(Advice advice, long amount, double seen, List<Line> lines) {

    /** Which advice a report gives. */
    public enum Advice {
        GPUS_NEVER_USED,
        FEWER_GPUS,
        GPUS_SPARE,
        GPUS_UNDERFED,
        GPUS_PEAK_LOW,
        FEWER_CPUS,
        FEWER_THREADS,
        FEWER_TASKS,
        CPUS_SPARE,
        CPUS_VARY,
        CPUS_IN_BURSTS,
        CPU_WAITED,
        LESS_MEMORY,
        MEMORY_SPARE,
        MEMORY_VARIES,
        MEMORY_RAN_OUT,
        DEBUG,
        TIMEOUTS,
        STOPPED_EARLY,
        SHORTER_LIMIT,
        NONE
    }

    /** What a line asks for, as a reader would call it. */
    enum Topic {
        NODES,
        TASKS,
        CPUS,
        GPUS,
        MEMORY,
        TIME
    }

    /** An option of sbatch, and the options that would clash with it or multiply it. */
    enum Option {
        NODES("--nodes", "--nodes (-N)"),
        TASKS("--ntasks", "--ntasks (-n)", "--ntasks-per-node", "--ntasks-per-socket", "--exclusive"),
        TASKS_PER_NODE("--ntasks-per-node", "--ntasks (-n)", "--ntasks-per-node", "--ntasks-per-socket", "--exclusive"),
        CPUS_PER_TASK("--cpus-per-task", "--cpus-per-task (-c)", "--mincpus"),
        GPUS("--gres", "--gres=gpu", "--gpus (-G)", "--gpus-per-node", "--gpus-per-task", "--gpus-per-socket"),
        MEMORY("--mem", "--mem", "--mem-per-cpu", "--mem-per-gpu"),
        // Slurm refuses a job whose --time-min is above its --time.
        TIME("--time", "--time (-t)", "--time-min");

        private final String flag;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> replaces;

        Option(String flag, String... replaces) {
            this.flag = flag;
            this.replaces = List.of(replaces);
        }

        Topic topic() {
            return switch (this) {
                case NODES -> Topic.NODES;
                case TASKS, TASKS_PER_NODE -> Topic.TASKS;
                case CPUS_PER_TASK -> Topic.CPUS;
                case GPUS -> Topic.GPUS;
                case MEMORY -> Topic.MEMORY;
                case TIME -> Topic.TIME;
            };
        }

        Line set(Object value) {
            return new Line(this, value.toString());
        }
    }

    /** A line for a batch script. */
    public record Line(Option option, String value) {
        @Override
        public String toString() {
            return "#SBATCH " + option.flag + "=" + value;
        }
    }

    static Fix inWords(Advice advice) {
        return inWords(advice, 0, 0);
    }

    static Fix inWords(Advice advice, long amount, double seen) {
        return new Fix(advice, amount, seen, List.of());
    }

    /** Returns how many CPUs the lines ask for on all nodes together. */
    public long cpusInLines() {
        return lines.stream()
                .filter(line -> EnumSet.of(Option.NODES, Option.TASKS, Option.TASKS_PER_NODE, Option.CPUS_PER_TASK)
                        .contains(line.option))
                .mapToLong(line -> Long.parseLong(line.value))
                .reduce(1, Math::multiplyExact);
    }

    /** Whether a {@code --mem} line is there only to keep the memory that the other lines could take away. */
    public boolean keepsMemory() {
        return advice != Advice.LESS_MEMORY && lines.stream().anyMatch(line -> line.option == Option.MEMORY);
    }

    /** Returns the options that must be removed from a script before the lines are added. */
    public List<String> replaces() {
        return lines.stream()
                .flatMap(line -> line.option.replaces.stream())
                .distinct()
                .toList();
    }
}
