/** Gets an export from files or from sacct, and holds the sums over its runs. */
@NullMarked
package org.corehours.ingest;

import org.jspecify.annotations.NullMarked;
