/** The store of runs in {@code archive/runs/}: what a run is, when two records are the same run, and the files. */
@NullMarked
package org.corehours.store;

import org.jspecify.annotations.NullMarked;
