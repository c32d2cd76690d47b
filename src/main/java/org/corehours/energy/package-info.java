/** The estimate of the energy that jobs used, and of its carbon. */
@NullMarked
package org.corehours.energy;

import org.jspecify.annotations.NullMarked;
