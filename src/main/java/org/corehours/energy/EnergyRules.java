package org.corehours.energy;

import java.util.List;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.UsageKey;

/** A site's settings for energy. The first rule that matches a run applies to it. */
public record EnergyRules(Factors factors, List<PowerRule> watts) {

    /** Whether the rule for this key gives the watts of GPUs, which shows that its hardware may have some. */
    boolean expectsGpusFor(UsageKey key, ClusterRules clusters) {
        return PowerRule.firstFor(key, watts, clusters)
                .filter(rule -> !rule.gpu().isEmpty())
                .isPresent();
    }
}
