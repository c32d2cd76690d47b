/**
 * Splits sacct's text output into records, also after a spreadsheet has changed it. {@link Column} lists the fields
 * that are read.
 */
@NullMarked
package org.corehours.records.text;

import org.jspecify.annotations.NullMarked;
