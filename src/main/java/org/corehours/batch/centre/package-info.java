/** The job that makes the centre's report. */
@NullMarked
package org.corehours.batch.centre;

import org.jspecify.annotations.NullMarked;
