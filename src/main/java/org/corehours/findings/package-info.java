/**
 * Waste, the advice against it, and bad nodes. {@link WasteAccumulator} and {@link NodeCollector} collect them from
 * the runs, and {@link Findings} judges the waste.
 */
@NullMarked
package org.corehours.findings;

import org.jspecify.annotations.NullMarked;
