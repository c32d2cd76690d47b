/** Reads storage quotas from Prometheus or a file. {@link Storage} says which filesets belong to whom. */
@NullMarked
package org.corehours.quotas;

import org.jspecify.annotations.NullMarked;
