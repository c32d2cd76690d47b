package org.corehours.reports.centre;

import static org.corehours.platform.Language.NUMBERS;

import org.jspecify.annotations.Nullable;

/**
 * The hours of the jobs that ended in a node failure. Only the input says how jobs ended.
 *
 * @param share is empty if the hours are a lower bound
 */
record LostView(boolean any, boolean atLeast, boolean fromHistory, String cpuHours, String share) {
    /** Returns null if the export says nothing about nodes. */
    static @Nullable LostView of(CentreFigures figures) {
        return figures.data
                .nodes()
                .map(nodes -> {
                    boolean atLeast = nodes.lacksStates() || figures.usesHistory() || !figures.isWhole();
                    long lost = nodes.cpuSecondsLost();
                    return new LostView(
                            lost > 0,
                            atLeast,
                            figures.usesHistory(),
                            Wording.hours(lost),
                            atLeast
                                    ? ""
                                    : NUMBERS.share((double) lost, (double)
                                            figures.total.amounts().cpu()));
                })
                .orElse(null);
    }
}
