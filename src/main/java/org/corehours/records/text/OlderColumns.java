package org.corehours.records.text;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads GPUs from AllocGRES and memory from ReqMem, for exports whose AllocTRES does not give them. */
public final class OlderColumns {
    /** Some versions of Slurm print 7696487, which is Slurm's internal number for "gpu". */
    private static final Pattern GPUS =
            Pattern.compile("(?:gres[:/])?(?:gpu|7696487)(?::(?!\\d+$)([^:=]+))?(?:[:=](\\d{1,8}))?");

    private OlderColumns() {}

    /** Parses {@code gpu:2} or {@code gpu:a100:2(IDX:0-1),nic:1}. The counts are totals over all nodes. */
    public static @Nullable Tres gpus(String allocGres) {
        Map<String, Long> counts = new TreeMap<>();
        for (String entry :
                allocGres.toLowerCase(Locale.ROOT).replaceAll("\\([^)]*\\)", "").split(",", -1)) {
            Matcher gpus = GPUS.matcher(entry.strip());
            if (gpus.matches()) {
                counts.merge(
                        gpus.group(1) == null ? "gres/gpu" : "gres/gpu:" + gpus.group(1),
                        gpus.group(2) == null ? 1 : Long.parseLong(gpus.group(2)),
                        Long::sum);
            }
        }
        return Tres.parse(counts.entrySet().stream().map(Object::toString).collect(Collectors.joining(",")));
    }

    /**
     * Returns the requested memory of all nodes together. {@code 2Gc} is for each CPU and {@code 2Gn} for each node.
     * From Slurm 21.08 on, {@code 2G} is the total.
     */
    public static long memoryBytes(String reqMem, long cpus, long nodes) {
        long size = Values.size(reqMem);
        long times = reqMem.endsWith("c") ? cpus : reqMem.endsWith("n") ? nodes : 1;
        // A request of 0 means all of a node's memory, and the export does not say how much that is.
        return size > 0 ? (long) ((double) size * (double) times) : Values.ABSENT;
    }
}
