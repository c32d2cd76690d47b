package org.corehours.usage;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The waits on one partition: of all its runs, and of those that got each GPU model. */
final class PartitionWaits {
    private final WaitHistogram all = new WaitHistogram();
    private final SortedMap<String, WaitHistogram> byModel = new TreeMap<>();

    void add(Run run) {
        all.add(run.waited());
        if (run.gpus() > 0) {
            for (String model : run.gpuModels().keySet()) {
                if (!model.isEmpty()) {
                    byModel.computeIfAbsent(model, absent -> new WaitHistogram())
                            .add(run.waited());
                }
            }
        }
    }

    Stream<Wait> of(String cluster, String partition) {
        return Stream.concat(Stream.of(Map.entry("", all)), byModel.entrySet().stream())
                .filter(each -> each.getValue().size() > 0)
                .map(each -> new Wait(
                        cluster,
                        partition,
                        each.getKey(),
                        each.getValue().size(),
                        each.getValue().percentile(50),
                        each.getValue().percentile(90)));
    }
}
