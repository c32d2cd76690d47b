/** Reads quota figures from Prometheus or a CSV file. */
@NullMarked
package org.corehours.storage;

import org.jspecify.annotations.NullMarked;
