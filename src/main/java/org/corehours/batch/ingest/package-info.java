/** The flow with which every job that reads an export begins: fetch, index, ingest, validate and join. */
@NullMarked
package org.corehours.batch.ingest;

import org.jspecify.annotations.NullMarked;
