/** Launches the Batch jobs, and holds what they share: the workspace, the step builder and the listeners. */
@NullMarked
package org.corehours.batch;

import org.jspecify.annotations.NullMarked;
