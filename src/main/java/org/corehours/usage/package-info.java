/** The figures: periods, runs, totals, efficiency and ranks, as records and plain functions. */
@NullMarked
package org.corehours.usage;

import org.jspecify.annotations.NullMarked;
