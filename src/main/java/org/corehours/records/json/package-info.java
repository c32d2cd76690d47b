/** Reads {@code sacct --json} as if it were sacct's text output. */
@NullMarked
package org.corehours.records.json;

import org.jspecify.annotations.NullMarked;
