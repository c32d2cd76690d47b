package org.corehours.batch.ingest;

/**
 * Says whether a job only looks back. Such a job can do with the history alone, and keeps people who have left with the
 * sponsor that is on record.
 */
public record LookBack(boolean only) {}
