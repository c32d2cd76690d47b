/** The figures: periods, runs, totals, efficiency, ranks and findings, as records and plain functions. */
@NullMarked
package org.corehours.usage;

import org.jspecify.annotations.NullMarked;
