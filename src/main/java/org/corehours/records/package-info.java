/**
 * Turns an export of sacct into the records of runs. {@link BlockReader} and {@link BlockParser} read all jobs, and
 * {@link JobFinder} finds some by their ids.
 */
@NullMarked
package org.corehours.records;

import org.jspecify.annotations.NullMarked;
