package org.corehours.energy;

import org.corehours.usage.UsageKey;

/**
 * What the hardware drew for one key's runs in one half month.
 *
 * @param cpuSeconds together with {@code gpuSeconds}, says which hours the energy is for
 * @param millijoules includes {@code meteredMillijoules}, and does not include the data centre's overhead
 * @param whole is false if the energy of some of the hours is not known
 */
public record RecordedEnergy(
        UsageKey key,
        long cpuSeconds,
        long gpuSeconds,
        double millijoules,
        double meteredMillijoules,
        boolean whole,
        Factors factors) {

    Energy energy() {
        return Energy.of(millijoules, meteredMillijoules, whole, factors);
    }
}
