/** The jobs that make, close and mail a month's bill. */
@NullMarked
package org.corehours.batch.bill;

import org.jspecify.annotations.NullMarked;
