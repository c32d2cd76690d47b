package org.corehours.sacct;

/** What the splitter makes of one or more lines. */
sealed interface Piece permits RawRecord, Rejection {}
