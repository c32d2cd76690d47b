package org.corehours.energy;

import static org.corehours.platform.Language.NUMBERS;

import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The fields of the sentence about energy.
 *
 * @param known is false if the energy of none of the hours is known
 * @param source names the source of each figure for the grid that was used
 * @param withoutGpus names the clusters on which Slurm recorded no GPU
 */
public record EnergyView(boolean known, boolean atLeast, String kwh, String kg, String source, String withoutGpus) {
    /** Returns null if there are no hours to speak of. */
    public static @Nullable EnergyView of(Energy energy, boolean lacksDays) {
        if (energy.equals(Energy.NONE)) {
            return null;
        }
        boolean atLeast = lacksDays || energy.isLowerBound();
        return new EnergyView(
                energy.isKnown(),
                atLeast,
                NUMBERS.twoFigures(energy.kwh(), atLeast),
                NUMBERS.twoFigures(energy.kgCo2e(), atLeast),
                energy.factors().stream()
                        .map(Factors::source)
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining("; ")),
                energy.clustersWithoutGpus().stream()
                        .sorted()
                        .map(cluster -> cluster.isEmpty() ? "the cluster" : cluster)
                        .collect(Collectors.joining(", ")));
    }

    /** Returns the energy of all jobs, or null if the site does not estimate energy. */
    public static @Nullable EnergyView ofAll(Optional<EnergyFigures> figures) {
        return figures.map(energy -> of(energy.total(), false)).orElse(null);
    }
}
