/**
 * Runs, periods and measures, and the sums over them: totals, efficiency, ranks and the usage table. It imports
 * nothing but Java.
 */
@NullMarked
package org.corehours.usage;

import org.jspecify.annotations.NullMarked;
