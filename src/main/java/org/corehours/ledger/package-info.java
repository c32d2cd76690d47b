/**
 * The {@link Ledger}, which has the sums of a period and of the year before it, with their sponsors and their missing
 * days. The {@link Archive} has the files that it rests on, and the tables that are made from it.
 */
@NullMarked
package org.corehours.ledger;

import org.jspecify.annotations.NullMarked;
