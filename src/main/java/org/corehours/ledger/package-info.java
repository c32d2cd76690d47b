/** The record of past and present usage. Only the ledger chooses between the input and the history. */
@NullMarked
package org.corehours.ledger;

import org.jspecify.annotations.NullMarked;
