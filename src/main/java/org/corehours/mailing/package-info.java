/** Decides what is mailed and when: first mailings, corrections, schedules, and whether the state can be trusted. */
@NullMarked
package org.corehours.mailing;

import org.jspecify.annotations.NullMarked;
