/**
 * Gets an input, merges it with the store ({@link MergedRuns}), and adds up the runs. A job begins with the flow of
 * {@link IngestFlowConfiguration}, and applies the {@link LedgerChecks}.
 *
 * <p>sacct gets one call at a time. One thread splits an export into records, and beyond a few cores that thread sets the pace.
 * A pool parses the records and decodes their Jobstats payloads. The runs are then merged and added up on several threads, a
 * day on each. So the busiest day decides the peak memory. The ledger is made on one thread, because that work grows with the
 * people, and not with the jobs.
 */
@NullMarked
package org.corehours.ledger.ingest;

import org.jspecify.annotations.NullMarked;
