/**
 * A stored run, the rules for merging two records of one run, and the files in {@code archive/runs/}. {@link RunStore}
 * is the way in.
 */
@NullMarked
package org.corehours.records.store;

import org.jspecify.annotations.NullMarked;
