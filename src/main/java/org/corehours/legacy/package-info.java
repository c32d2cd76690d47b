/**
 * Reads the sums, charges and energy that the releases before 2.0.0 stored in place of runs. It implements interfaces
 * of the modules before it, and only {@code app} names its classes.
 */
@NullMarked
package org.corehours.legacy;

import org.jspecify.annotations.NullMarked;
