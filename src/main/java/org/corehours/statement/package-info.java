/** A bill as people read it: each fund's statement, its mail, and the totals for the administrators. */
@NullMarked
package org.corehours.statement;

import org.jspecify.annotations.NullMarked;
