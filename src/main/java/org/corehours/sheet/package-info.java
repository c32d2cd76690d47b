/** Text as people and spreadsheets save it, and CSV that is safe to open in one. */
@NullMarked
package org.corehours.sheet;

import org.jspecify.annotations.NullMarked;
