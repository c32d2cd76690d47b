package org.corehours.records.jobstats;

import java.util.Optional;
import org.corehours.usage.Measurement;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * The figures of a Jobstats summary, each added up over the nodes that report it. Any key can be missing on any node.
 */
final class NodeSums {
    private static final JsonFactory JSON = JsonFactory.builder()
            // The default pool is shared, and the threads would contend for it at each job.
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(32).build())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();

    private static final double MISSING = Double.NaN;

    private double cpuSeconds;
    private double cpus;
    private double usedBytes;
    private double heldBytes;
    private double peakNodeBytes;
    private double gpuPercent;
    private int gpus;
    private int untouchedGpus;
    private int mostUsedGpus;
    private boolean negative;

    private NodeSums() {}

    static NodeSums read(byte[] json) throws Jobstats.Undecodable {
        NodeSums sums = new NodeSums();
        boolean hasNodes = false;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String key = firstKey(parser); key != null; key = nextKey(parser)) {
                if (key.equals("nodes") && parser.isExpectedStartObjectToken()) {
                    hasNodes = true;
                    for (String node = firstKey(parser); node != null; node = nextKey(parser)) {
                        sums.addNode(parser);
                    }
                }
            }
        }
        if (!hasNodes) {
            throw new Jobstats.Undecodable("no nodes");
        }
        return sums;
    }

    private void addNode(JsonParser parser) {
        double nodeCpus = MISSING;
        double time = MISSING;
        double used = MISSING;
        double held = MISSING;
        for (String key = firstKey(parser); key != null; key = nextKey(parser)) {
            switch (key) {
                case "cpus" -> nodeCpus = number(parser);
                case "total_time" -> time = number(parser);
                case "used_memory" -> used = number(parser);
                case "total_memory" -> held = number(parser);
                case "gpu_utilization" -> addGpus(parser);
                default -> parser.skipChildren();
            }
        }
        if (!Double.isNaN(nodeCpus + time)) {
            cpus += nodeCpus;
            cpuSeconds += time;
        }
        if (!Double.isNaN(used + held)) {
            usedBytes += used;
            heldBytes += held;
        }
        peakNodeBytes = used > peakNodeBytes ? used : peakNodeBytes;
    }

    private void addGpus(JsonParser parser) {
        int used = 0;
        for (String gpu = firstKey(parser); gpu != null; gpu = nextKey(parser)) {
            double percent = number(parser);
            if (!Double.isNaN(percent)) {
                gpus++;
                gpuPercent += percent;
                untouchedGpus += percent == 0 ? 1 : 0;
                used += percent == 0 ? 0 : 1;
            }
        }
        mostUsedGpus = Math.max(mostUsedGpus, used);
    }

    private double number(JsonParser parser) {
        double value = parser.currentToken().isNumeric() ? parser.getDoubleValue() : MISSING;
        negative |= value < 0;
        return value;
    }

    /**
     * Enters the parser's current object, moves to its first value and returns that value's key. Returns null if the
     * current value is not an object.
     */
    private static @Nullable String firstKey(JsonParser parser) {
        return parser.currentToken() == JsonToken.START_OBJECT ? advance(parser) : null;
    }

    private static @Nullable String nextKey(JsonParser parser) {
        parser.skipChildren();
        return advance(parser);
    }

    private static @Nullable String advance(JsonParser parser) {
        String key = parser.nextName();
        if (key != null) {
            parser.nextToken();
        }
        return key;
    }

    Optional<Measurement> measurement(long elapsed) {
        if (cpus == 0 && gpus == 0 && heldBytes == 0 && !negative) {
            return Optional.empty();
        }
        double seconds = (double) elapsed;
        return Optional.of(new Measurement(
                // If one node has a negative amount, the total is made negative, so that the sum does not hide the
                // error.
                new Measurement.Use(negative ? -1 : cpuSeconds, seconds * cpus),
                new Measurement.Use(seconds * gpuPercent / 100, seconds * gpus),
                new Measurement.Use(seconds * usedBytes, seconds * heldBytes),
                peakNodeBytes,
                new Measurement.GpuCounts(gpus, untouchedGpus, mostUsedGpus)));
    }
}
