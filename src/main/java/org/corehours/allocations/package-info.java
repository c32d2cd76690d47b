/**
 * Grants from the site's file, Slurm's limits, and how far each is used. {@link AllocationSources} gives them to the
 * jobs, and {@link Balances} to {@code corehours balance}.
 */
@NullMarked
package org.corehours.allocations;

import org.jspecify.annotations.NullMarked;
