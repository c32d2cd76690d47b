/** What is kept for good: the usage table as CSV, and the history by half month. */
@NullMarked
package org.corehours.archive;

import org.jspecify.annotations.NullMarked;
