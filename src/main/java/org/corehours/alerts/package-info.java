/**
 * {@code corehours watch}: when an {@link Alert} is due, who gets it, and the published folder. {@link WatchTask}
 * names its job.
 */
@NullMarked
package org.corehours.alerts;

import org.jspecify.annotations.NullMarked;
