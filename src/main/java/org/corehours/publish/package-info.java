/** The files that {@code corehours watch} writes for everyone: for users, Open OnDemand and Prometheus. */
@NullMarked
package org.corehours.publish;

import org.jspecify.annotations.NullMarked;
