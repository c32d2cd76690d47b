package org.corehours.usage;

/**
 * How long the runs that started on one partition had waited, from Eligible to Start.
 *
 * @param model the GPU model that the runs got; it is empty in the figure for all runs of the partition
 */
public record Wait(String cluster, String partition, String model, long jobs, long medianSeconds, long p90Seconds) {

    /** Names the partition together with the model, as in {@code gpu (h100)}. */
    public String queue() {
        return model.isEmpty() ? partition : partition + " (" + model + ")";
    }
}
