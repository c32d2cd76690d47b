/** The daily alerts: when each is due, who gets it, and what it says. */
@NullMarked
package org.corehours.alerts;

import org.jspecify.annotations.NullMarked;
