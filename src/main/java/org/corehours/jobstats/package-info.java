/** The summaries that Jobstats leaves in a job's AdminComment. */
@NullMarked
package org.corehours.jobstats;

import org.jspecify.annotations.NullMarked;
