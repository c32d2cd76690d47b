package org.corehours.allocations;

import org.apache.commons.lang3.EnumUtils;
import org.corehours.platform.Failure;
import org.corehours.slurm.SlurmConfig;

/** How a cluster's controller counts usage, and whether it stops jobs at a limit.
 *
 * @param isSafe whether it holds a job that would not fit, and so never kills a running job at a limit
 */
record LimitPolicy(boolean decays, SlurmLimit.Reset reset, boolean enforcesLimits, boolean isSafe) {
    /** Reads the output of {@code scontrol show config}. */
    static LimitPolicy of(String output) {
        SlurmConfig config = new SlurmConfig(output);
        if (!required(config, "PriorityType").contains("multifactor")) {
            throw Failure.failed("Slurm counts usage only with PriorityType=priority/multifactor");
        }
        // The reset period NOW is treated as none, because it resets only once, when the controller starts.
        return new LimitPolicy(
                required(config, "PriorityDecayHalfLife").matches(".*[1-9].*"),
                EnumUtils.getEnumIgnoreCase(
                        SlurmLimit.Reset.class, required(config, "PriorityUsageResetPeriod"), SlurmLimit.Reset.NONE),
                // scontrol also prints "limits" if slurm.conf only implies it, by "safe" or "all".
                config.get("AccountingStorageEnforce")
                        .map(flags -> flags.contains("limits"))
                        .orElse(true),
                config.get("AccountingStorageEnforce")
                        .filter(flags -> flags.matches("(?i).*\\b(safe|all)\\b.*"))
                        .isPresent());
    }

    private static String required(SlurmConfig config, String name) {
        return config.get(name).orElseThrow(() -> Failure.failed("scontrol show config does not give " + name));
    }
}
