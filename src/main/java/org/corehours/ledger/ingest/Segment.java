package org.corehours.ledger.ingest;

import java.nio.ByteBuffer;

/**
 * The header of one piece of a spool.
 *
 * @param kind the day of the runs in the piece, counted from 1970, or else one of the negative constants
 */
record Segment(int kind, int length, long runs, long reach, long lastEnd) {

    static final int HEADER_BYTES = 2 * Integer.BYTES + 3 * Long.BYTES;

    /** The rejected records of a chunk, one text for each. */
    static final int REJECTIONS = -1;

    /** The counts of a chunk. Every chunk ends with them. */
    static final int COUNTS = -2;

    /** The counts that only the whole input gives. They are written again if the import is repeated, and the last ones hold. */
    static final int CLOSING_COUNTS = -3;

    ByteBuffer header() {
        return ByteBuffer.allocate(HEADER_BYTES)
                .putInt(kind)
                .putInt(length)
                .putLong(runs)
                .putLong(reach)
                .putLong(lastEnd)
                .flip();
    }

    static Segment of(ByteBuffer header) {
        return new Segment(header.getInt(), header.getInt(), header.getLong(), header.getLong(), header.getLong());
    }
}
