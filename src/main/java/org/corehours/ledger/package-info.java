/** The sums of a period and of the time before it, the state of each day, and whom the hours belong to. */
@NullMarked
package org.corehours.ledger;

import org.jspecify.annotations.NullMarked;
