/** Reads the summaries that Jobstats writes into a job's AdminComment. */
@NullMarked
package org.corehours.jobstats;

import org.jspecify.annotations.NullMarked;
