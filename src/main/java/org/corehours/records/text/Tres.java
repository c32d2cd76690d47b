package org.corehours.records.text;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.corehours.usage.SharedGpus;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an AllocTRES that corehours uses.
 *
 * @param cpus is negative if it is not given, and so are {@code nodes}, {@code memoryBytes} and {@code billing}
 * @param gpuModels the number of GPUs of each model; GPUs without a stated model are under the empty name
 */
public record Tres(
        long cpus,
        long gpus,
        long nodes,
        long memoryBytes,
        long billing,
        Map<String, Long> gpuModels,
        SharedGpus sharedGpus) {
    private static final String GPU = "gres/gpu";

    /** Returns null if the number of CPUs or GPUs cannot be read. */
    public static @Nullable Tres parse(String text) {
        long cpus = Values.ABSENT;
        long gpus = Values.ABSENT;
        long typedGpus = 0;
        long billing = Values.ABSENT;
        Map<String, Long> models = new TreeMap<>();
        long nodes = Values.ABSENT;
        long memory = Values.ABSENT;
        int from = Values.isAbsent(text) ? text.length() : 0;
        while (from < text.length()) {
            int to = endOfEntry(text, from);
            int equals = text.indexOf('=', from);
            if (equals <= from || equals > to) {
                return null;
            }
            String name = text.substring(from, equals).strip().toLowerCase(Locale.ROOT);
            String value = text.substring(equals + 1, to).strip();
            boolean isGpu = name.equals(GPU) || name.startsWith(GPU + ":");
            long count = isGpu || name.equals("cpu") ? Values.count(value) : 0;
            if (count < 0 || count > Values.MOST_CPUS) {
                return null;
            }
            switch (name) {
                case "cpu" -> cpus = count;
                case GPU -> gpus = count;
                case "node" -> nodes = Values.count(value);
                case "mem" -> memory = Values.size(value);
                case "billing" -> billing = Math.min(Values.MOST_BILLING, Values.count(value));
                default -> typedGpus = Math.min(Values.MOST_CPUS, typedGpus + count);
            }
            if (name.startsWith(GPU + ":") && count > 0) {
                models.merge(Lines.asText(name.substring(GPU.length() + 1)), count, Long::sum);
            }
            from = to + 1;
        }
        // If Slurm gives both kinds of count, the untyped count already includes the typed ones.
        long total = gpus >= 0 ? gpus : typedGpus;
        return new Tres(cpus, total, nodes, memory, billing, addingUpTo(total, models), sharedGpus(text));
    }

    private static SharedGpus sharedGpus(String text) {
        String list = text.toLowerCase(Locale.ROOT);
        return list.contains("gres/shard") || list.contains("gres/mps")
                ? new SharedGpus(count("gres/shard", list), count("gres/mps", list))
                : SharedGpus.NONE;
    }

    /** Returns a resource's untyped count, which includes the typed ones, or else the sum of its typed counts. */
    private static long count(String resource, String list) {
        long untyped = 0;
        long typed = 0;
        for (String entry : list.split(",", -1)) {
            String name = StringUtils.substringBefore(entry, '=').strip();
            long count = Math.min(
                    Values.MOST_CPUS,
                    Math.max(
                            0,
                            Values.count(StringUtils.substringAfter(entry, '=').strip())));
            untyped = name.equals(resource) ? count : untyped;
            typed += name.startsWith(resource + ":") ? count : 0;
        }
        return untyped > 0 ? untyped : typed;
    }

    /**
     * Makes the counts by model add up to the total. If they exceed the total, they are wrong, so the models are
     * dropped.
     */
    private static Map<String, Long> addingUpTo(long total, Map<String, Long> models) {
        long typed = models.values().stream().mapToLong(Long::longValue).sum();
        Map<String, Long> all = new TreeMap<>(typed > total ? Map.of() : models);
        if (typed != total && total > 0) {
            all.merge("", typed > total ? total : total - typed, Long::sum);
        }
        return Collections.unmodifiableMap(all);
    }

    /** Returns the value for one name in any TRES list, or the empty string if the list lacks that name. */
    public static String valueOf(String name, String list) {
        for (int from = list.indexOf(name); from >= 0; from = list.indexOf(name, from + 1)) {
            int end = from + name.length();
            if ((from == 0 || list.charAt(from - 1) == ',') && end < list.length() && list.charAt(end) == '=') {
                return list.substring(end + 1, endOfEntry(list, end));
            }
        }
        return "";
    }

    private static int endOfEntry(String text, int from) {
        int comma = text.indexOf(',', from);
        return comma < 0 ? text.length() : comma;
    }
}
