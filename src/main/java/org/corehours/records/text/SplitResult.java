package org.corehours.records.text;

/** The record or rejection that the splitter makes from one or more lines. */
public sealed interface SplitResult permits RawRecord, Rejection {}
