/** The files that are kept permanently: the usage table as CSV, and the history by half month. */
@NullMarked
package org.corehours.archive;

import org.jspecify.annotations.NullMarked;
