/** Decodes the figures that Jobstats keeps in a job's AdminComment. */
@NullMarked
package org.corehours.records.jobstats;

import org.jspecify.annotations.NullMarked;
