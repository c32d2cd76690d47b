package org.corehours.energy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.corehours.settings.Scalars;
import org.corehours.settings.Section;

/**
 * The section {@code energy}, which a site may leave out. corehours has no figure of its own for any grid, data centre, CPU or GPU.
 *
 * <p>The published carbon figure for one country's grid can differ by almost a factor of two from year to year.
 */
public record EnergySettings(Optional<EnergyRules> rules) {
    private static final String WATTS = "watts from 0 to 10000, such as 7.5";

    public static EnergySettings read(Section energy) {
        Optional<Double> pue = energy.value("pue", "a number from 1 to 10, such as 1.3", EnergySettings::pue);
        Optional<Double> grams = energy.value(
                "grams-per-kwh", "a number from 0 to 2000, such as 124", text -> Scalars.number(text, 2000));
        Optional<String> source = energy.text("source").map(StringUtils::normalizeSpace);
        List<PowerRule> watts = energy.items("watts", EnergySettings::rule);
        if (energy.isEmpty()) {
            return new EnergySettings(Optional.empty());
        }
        List.of("pue", "grams-per-kwh", "source").forEach(energy::required);
        if (source.equals(Optional.of(""))) {
            energy.problem("source", "needs a value");
        }
        if (watts.isEmpty()) {
            energy.problem("needs watts, with at least one rule such as {cpu: 7.5}");
        }
        return new EnergySettings(Optional.of(
                new EnergyRules(new Factors(pue.orElse(1.0), grams.orElse(0.0), source.orElse("")), watts)));
    }

    private static PowerRule rule(Section item) {
        // A blank name would make the rule apply to everything, and a blank number could be meant as 0.
        List.of("cluster", "partition", "cpu", "gb").forEach(item::forbidBlank);
        Map<String, Double> gpu = item.byModel("gpu", PowerRule.ANY_MODEL, WATTS, EnergySettings::watts);
        return new PowerRule(
                item.text("cluster").orElse(null),
                item.text("partition").orElse(null),
                item.flag("metered", false),
                item.value("cpu", WATTS, EnergySettings::watts).orElse(null),
                gpu,
                item.value("gb", WATTS, EnergySettings::watts).orElse(PowerRule.USUAL_WATTS_PER_GB));
    }

    private static double watts(String text) {
        return Scalars.number(text, 10_000);
    }

    private static double pue(String text) {
        double pue = Scalars.number(text, 10);
        if (pue < 1) {
            throw new IllegalArgumentException();
        }
        return pue;
    }
}
