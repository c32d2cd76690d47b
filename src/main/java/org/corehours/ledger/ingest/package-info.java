/**
 * Gets an input, merges it with the store ({@link MergedRuns}), and adds up the runs. A job begins with the flow of
 * {@link IngestFlowConfiguration}, and applies the {@link LedgerChecks}.
 */
@NullMarked
package org.corehours.ledger.ingest;

import org.jspecify.annotations.NullMarked;
