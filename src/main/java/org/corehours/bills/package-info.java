/** A month's bill: its lines, the funds that pay them, credits, and corrections of earlier months. */
@NullMarked
package org.corehours.bills;

import org.jspecify.annotations.NullMarked;
