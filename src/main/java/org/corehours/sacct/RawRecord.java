package org.corehours.sacct;

/** A record with one field for each column of its layout. */
record RawRecord(String file, long line, Layout layout, Fields fields) implements Piece {

    /** Empty where the export lacks the column. */
    String get(Column column) {
        int position = layout.position(column);
        return position < 0 ? "" : fields.get(position);
    }

    boolean has(Column column) {
        return layout.has(column);
    }

    String id() {
        return get(layout.idColumn());
    }
}
