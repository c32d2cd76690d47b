/** The monthly job: Spring Batch wiring, and one class for each group of steps. */
@NullMarked
package org.corehours.batch;

import org.jspecify.annotations.NullMarked;
