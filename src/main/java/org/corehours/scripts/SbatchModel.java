package org.corehours.scripts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.corehours.platform.Shell;

/** The values that fill a template. Each value is checked, and quoted for the place where it goes. */
final class SbatchModel {
    private static final Pattern TIME = Pattern.compile("(\\d{1,4}-)?\\d{1,6}(:\\d{1,4}){0,2}|(?i:unlimited|infinite)");
    private static final Pattern PLAIN = Pattern.compile("[\\w.,+-]+");
    private static final String RANGE = "\\d{1,7}(?:-\\d{1,7}(?::[1-9]\\d{0,6})?)?";
    private static final Pattern INDEXES = Pattern.compile(RANGE + "(?:," + RANGE + ")*+(?:%[1-9]\\d{0,6})?");
    private static final Pattern GPU_TYPE = Pattern.compile("\\w[\\w.+-]*");

    /**
     * Matches a list of adapters in which a name ends like mlx5_1, and which lacks the = that makes NCCL match whole
     * names.
     */
    private static final Pattern AMBIGUOUS_ADAPTERS = Pattern.compile("(?!\\^?=).*_[1-9]([:,].*)?");

    private final Options options;
    private final Map<String, Object> values = new HashMap<>();

    private SbatchModel(Options options) {
        this.options = options;
    }

    static Map<String, Object> filledFrom(Options options) {
        Launcher launcher = Launcher.of(options);
        Slot slot = options.get("slot")
                .map(value -> Slot.parse(value.source(), value.typed()))
                .orElseGet(() -> Slot.parse("--slot", ""));
        JobSize allocation = JobSize.of(options, launcher, slot);
        SbatchModel blanks = new SbatchModel(options);
        blanks.directives(allocation);
        blanks.container();
        blanks.array();
        blanks.network();
        blanks.slot(slot, allocation);
        blanks.values.put("mpi", launcher == Launcher.MPI);
        blanks.values.put("command", Shell.words(JobCommandLine.of(options).under(launcher)));
        return blanks.values;
    }

    private void directives(JobSize allocation) {
        String jobName = options.text("job-name").orElse(options.template().title);
        values.put("jobName", directive(jobName));
        // A slash in the job's name would send the log to a folder that does not exist.
        values.put(
                "log",
                (PLAIN.matcher(jobName).matches() ? "%x" : "slurm")
                        + (options.template() == Template.ARRAY ? "-%A_%a.out" : "-%j.out"));
        options.text("partition").ifPresent(name -> values.put("partition", directive(name)));
        options.text("account").ifPresent(name -> values.put("account", directive(name)));
        options.text("qos").ifPresent(name -> values.put("qos", directive(name)));
        options.get("gpu-type")
                .ifPresent(value -> values.put("gpuType", value.matching(GPU_TYPE, "one type of GPU, such as h100")));
        values.put("mem", Memory.onEachNode(options, allocation));
        values.put("usesGpus", options.template().usesGpus());
        values.put("nodes", allocation.nodes());
        values.put("gpus", allocation.gpus());
        values.put("tasks", allocation.tasks());
        values.put("cpusPerTask", allocation.cpusPerTask());
        values.put(
                "time",
                options.get("time")
                        .map(value -> value.matching(TIME, "a Slurm time such as 90, 04:00:00 or 2-12:00:00"))
                        .orElse(options.template().time));
    }

    private void container() {
        Container container = Container.of(options);
        values.put("pyxis", container == Container.PYXIS);
        values.put("apptainer", container == Container.APPTAINER);
        values.put("workdir", Container.workdir(options));
        if (container == Container.NONE) {
            options.passOver("image", "without a container");
            options.passOver("mounts", "without a container");
        } else {
            values.put("image", container.image(options));
            values.put("mounts", Container.mounts(options));
        }
    }

    private void array() {
        if (options.template() != Template.ARRAY) {
            options.refuse("array", "the template array");
            return;
        }
        values.put(
                "array",
                options.get("array")
                        .map(value -> value.matching(INDEXES, "indexes such as 1-100, 1,5,9 or 1-100%10"))
                        .orElse("1-10"));
    }

    private void network() {
        if (!options.template().usesNccl()) {
            options.passOver("ib-hca", options.template().usesGpus() ? "on a single node" : "without GPUs");
            return;
        }
        options.text("ib-hca").ifPresent(adapters -> values.put("ibHca", Shell.alwaysQuote(adapters)));
        options.get("ib-hca")
                .filter(value -> AMBIGUOUS_ADAPTERS.matcher(value.typed()).matches())
                .ifPresent(value -> options.warn(
                        value.source() + " has no leading =, so a name such as mlx5_1 also matches mlx5_10"));
    }

    /** The variables go after srun, which would otherwise overwrite them with the job's own GPUs. */
    private void slot(Slot slot, JobSize allocation) {
        List<String> prefix = new ArrayList<>();
        slot.environment().forEach((name, value) -> prefix.add(name + "=" + value));
        if (!prefix.isEmpty()) {
            prefix.add(0, "env");
        }
        prefix.addAll(slot.confine(List.of()));
        if (!prefix.isEmpty()) {
            values.put("slot", Shell.words(prefix));
        }
        allocation.slotGpus().ifPresent(count -> values.put("slotGpus", count));
        slot.warning().ifPresent(options::warn);
    }

    /**
     * sbatch reads #SBATCH lines itself. It expands nothing, but it treats spaces, quotes, backslashes and # as
     * special.
     */
    private static String directive(String text) {
        return PLAIN.matcher(text).matches() ? text : '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"';
    }
}
