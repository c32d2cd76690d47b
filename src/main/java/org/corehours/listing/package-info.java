/** Lists the runs from which the figures are made, as a table or as CSV. It starts neither Spring nor the database. */
@NullMarked
package org.corehours.listing;

import org.jspecify.annotations.NullMarked;
