/**
 * Estimates energy and carbon by the site's rules. {@link EnergyCollector} collects it from the runs, and
 * {@link EnergyFigures} has a period's figures.
 */
@NullMarked
package org.corehours.energy;

import org.jspecify.annotations.NullMarked;
