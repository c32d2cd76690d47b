/** Writes numbers, dates and prose for the mail, the page, the terminal and CSV files. */
@NullMarked
package org.corehours.text;

import org.jspecify.annotations.NullMarked;
