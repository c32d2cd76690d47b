/** Reads text as people and spreadsheets save it, and writes CSV that is safe to open in a spreadsheet. */
@NullMarked
package org.corehours.sheet;

import org.jspecify.annotations.NullMarked;
