/**
 * {@code corehours jobs}: the {@link Listing} of runs, and the {@link Lookup} of single jobs. It takes no lock and
 * starts neither Spring nor H2.
 */
@NullMarked
package org.corehours.jobs;

import org.jspecify.annotations.NullMarked;
