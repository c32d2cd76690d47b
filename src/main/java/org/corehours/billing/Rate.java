package org.corehours.billing;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Map;
import java.util.Optional;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.UsageKey;

/**
 * The hourly prices for the usage that matches a cluster, partition, account and first month.
 *
 * @param gpuHour the price for each GPU model; {@link #ANY_MODEL} holds the price for all other models
 */
public record Rate(
        Optional<String> cluster,
        Optional<String> partition,
        Optional<String> account,
        Optional<YearMonth> from,
        Optional<BigDecimal> cpuHour,
        Map<String, BigDecimal> gpuHour,
        Optional<BigDecimal> billingHour) {
    public static final String ANY_MODEL = "*";

    boolean matches(MonthUsage use, ClusterRules clusters) {
        UsageKey key = use.key();
        return cluster.map(name -> clusters.name(name).equalsIgnoreCase(key.cluster()))
                        .orElse(true)
                && partition
                        .map(name -> ClusterRules.means(name, key.partition()))
                        .orElse(true)
                && account.map(key.account()::equalsIgnoreCase).orElse(true)
                && from.map(first -> !use.month().isBefore(first)).orElse(true);
    }

    boolean pricesModels() {
        return gpuHour.keySet().stream().anyMatch(model -> !model.equals(ANY_MODEL));
    }

    Optional<BigDecimal> priceOf(String model) {
        return Optional.ofNullable(gpuHour.getOrDefault(model, gpuHour.get(ANY_MODEL)));
    }
}
